package roster

import (
	"slices"
	"strings"
	"testing"

	"warren/games"
)

func read(text string) (Roster, error) { return Read(games.File{Name: "r.csv", Data: []byte(text)}) }

func TestARosterReadsTheSameHoweverItWasSaved(t *testing.T) {
	withIDs, without := []Student{{"Ann Lee", "007"}, {"Zoë Ng", "8"}}, []Student{{"Ann Lee", ""}, {"Zoë Ng", ""}}
	utf16 := []byte{0xFF, 0xFE}
	for _, r := range "Full Name\tID\r\nAnn Lee\t007\r\nZoë Ng\t8\r\n" {
		utf16 = append(utf16, byte(r), 0)
	}
	for text, want := range map[string][]Student{
		"First name,Surname,ID number,Email address\nAnn,Lee,007,a@example.org\nZoë,Ng,8,\n":                                             withIDs,
		"Student,ID,SIS User ID,Quiz\n,,,Manual Posting\n  Points Possible,,\n\"Lee, Ann\",1,007\n\"Ng, Zoë\",2,8\n\"Student, Test\",3,": withIDs,
		"\uFEFFStudents;;\r\n;;\r\nID;Name;Vorname\r\n007;Lee;Ann\r\n\r\n8;Ng;Zoe\u0308\r\n":                                             withIDs,
		"name,id\nAnn Lee,007\nAnn Lee,007\nname,id\nZoë Ng,8\n----\nTotal,2":                                                            withIDs,
		string(utf16):                     withIDs,
		"007;Lee, Ann\n8;Ng, Zoë":         withIDs,
		"Ann Lee\n\n Zoë  Ng \n":          without,
		"Lee, Ann\nNg, Zoë":               without,
		"Year 7\nName\nLee, Ann\nNg, Zoë": without,
		"Last Name,First Name,Quiz\nDate,,1 May\nPoints,,10\nLee,Ann,3\nNg,Zoë,4": without,
	} {
		if got, err := read(text); err != nil || !slices.Equal(got.Students, want) {
			t.Errorf("%q returned %v, %v", text, got.Students, err)
		}
	}
}

func TestAnInvalidRosterIsRejectedWithItsLineNumber(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "1: there are no students",
		"PK\x03\x04":                  "1: this is a workbook",
		"Ann,Lee\nZoë,Ng":             "1: cannot tell",
		"Class 7B\nAnn Lee":           "1: cannot tell",
		"Name,Name\nAnn,Lee":          "1: two columns",
		"Name,ID\nAnn,1\n\nBo,1":      "4: the ID 1 is also that of Ann",
		"Name,ID\nLee, Ann,1":         "2: this row has more cells",
		"Name,ID\nAnn,1\n,2":          "3: this row has no name",
		"Name,ID\nAnn,1.2E+11":        "2: a spreadsheet has rounded",
		"Name,Note\nAnn,\"x\nBo,y":    "2: a quotation mark",
		"Name\nZo\xeb":                "2: this line is in an unknown encoding",
		strings.Repeat("a", 101):      "1: the name or ID is too long",
		strings.Repeat("Ann\n", 1001): "1001: there are too many students",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "r.csv:"+want) {
			t.Errorf("%.40q returned %v, want %s", text, err, want)
		}
	}
}
