package bot

import (
	"strings"
	"testing"
)

func TestAReportHoldsNoFormula(t *testing.T) {
	for _, level := range []string{"=1+1", "＝1+1", "＠x", "-1"} {
		var out strings.Builder
		if err := (Report{{Level: level}}).WriteCSV(&out); err != nil || !strings.Contains(out.String(), "\n'"+level+",") {
			t.Errorf("got %q, %v", out.String(), err)
		}
	}
}

func TestATableShowsScoresAndTheirMean(t *testing.T) {
	var out strings.Builder
	report := Report{{Level: "a", Par: 49, Score: new(1.0)}, {Level: "b", Par: 999, Score: new(0.999)}, {Level: "c", Par: 7, Score: new(0.0)}, {Level: "d"}}
	if err := report.WriteTable(&out); err != nil {
		t.Fatal(err)
	}
	words := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"Par Score a", "49 100% b", "999 99% c", "7 0% d", "- - Won", "Mean score on generated levels: 67%."} {
		if !strings.Contains(words, want) {
			t.Errorf("want %q in:\n%s", want, out.String())
		}
	}
}
