package roster

import "testing"

func TestAnIDIsTheSameHoweverASpreadsheetSpellsIt(t *testing.T) {
	groups := [][]string{
		{"1234", "001234", "1234.0", "1234,00", "1,234", "1.234", "1 234", "1\u202f234", "1'234", "1,234.00", "1.234,00", "'01234", `="01234"`, "１２３４", " 1234 "},
		{"1234567", "1,234,567", "12,34,567"},
		{"1000", "1.000"},
		{"1", "1.0"},
		{"0", "000"},
		{"AB1", "ab1", "'Ab1"},
		{"ab01"}, {"12.34"}, {"12-34"}, {"1234.5"}, {"'"},
	}
	for i, group := range groups {
		for j, others := range groups {
			for _, a := range group {
				for _, b := range others {
					if got := SameID(a, b); got != (i == j) {
						t.Errorf("SameID(%q, %q) = %v", a, b, got)
					}
				}
			}
		}
	}
	if SameID("", "") || SameID("", "0") {
		t.Error("a missing ID matched")
	}
}
