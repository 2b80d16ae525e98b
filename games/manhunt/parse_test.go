package manhunt_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"warren/games"
	"warren/games/manhunt"
)

func file(text string) games.File { return games.File{Name: "hunt.txt", Data: []byte(text)} }

const clean = "1\n2\n3\n4\n"

var dialects = map[string]string{
	"clean":          clean,
	"spaces":         " 1 2  3\t4 ",
	"pairs":          "1, 2\r\n3, 4\r\n",
	"spreadsheet":    "\uFEFFx,y\n\"1\";\"2\";\n;;\n\"3\";\"4\";\n",
	"padded":         "01\n\n+2\n\n03\n\n04",
	"title":          "Case 7\n------\n" + clean,
	"banner":         "#####\n# Case A\n#####\n" + clean,
	"notes":          clean + "\n-----\nShortest is 4 moves.\n",
	"trailing notes": "1 2 # investigator\n3 4 // target 9\n",
}

func TestDialects(t *testing.T) {
	want := *newLevel(t, xy(1, 2), xy(3, 4))
	for name, text := range dialects {
		level, warnings, err := manhunt.Parse(file(text))
		if err != nil || len(warnings) > 0 || *level != want || !manhunt.Recognise(file(text)) {
			t.Errorf("%s: level %q, warnings %v, error %v, recognised %v", name, level, warnings, err, manhunt.Recognise(file(text)))
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\nTarget\n3 4": `hunt.txt:2: "Target" is skipped`,
		"5.0\n" + clean:    `hunt.txt:1: "5.0" is skipped`,
	} {
		level, warnings, err := manhunt.Parse(file(text))
		if err != nil || level.String() != clean || len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), want) {
			t.Errorf("%q: level %q, warnings %v, error %v; want %q", text, level, warnings, err, want)
		}
	}
}

var refusals = map[string]string{
	"":                           "1: the investigator's X is missing",
	"1\n2\n3\n":                  "3: the target's Y is missing",
	clean + "5\n":                "5: 5 is a fifth number",
	"1\n10\n3\n4":                "2: the investigator's Y must be from 0 to 9, not 10",
	"1\n2\n-3\n4":                "3: the target's X must be from 0 to 9, not -3",
	"99999999999999999999 1 2 3": "1: the investigator's X must be",
	"1 2\n1 2":                   "2: the investigator and the target must start on different cells",
	"1\n2.5\n3\n4\n5":            `2: "2.5" is not a whole number`,
	"1\n2\n3\n4o":                `4: "4o" is not a whole number`,
	"n/a,2\n3,4":                 `1: "n/a,2" is skipped as a note, which leaves 2`,
	"1\n\xff":                    "2: this line is in an unknown encoding",
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		if _, _, err := manhunt.Parse(file(text)); err == nil || !strings.HasPrefix(err.Error(), "hunt.txt:"+want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestRecognise(t *testing.T) {
	for text, want := range map[string]bool{
		"5 7":                       true,
		"Lesson three\n5":           true,
		"1 2 3 4 5 6 7 8":           true,
		"1 2 3 4 5 6 7 8 9":         false,
		"":                          false,
		"11111\n10001\n11111":       false,
		"0001\n0002\n0003\n0004":    true,
		"Only words":                false,
		"3 4\nXXXX\nXSEX\nXXXX":     false,
		"3 4 1 0\n****\n   *\n** *": false,
		"1 2\nSE":                   false,
		"5 7\nX":                    false,
		"5\n7\n#######":             false,
		"5,7\n-------":              false,
		"5 7\n*******\n*S   E*":     false,
		"5 7\n1 1\n#######":         false,
		"3 4\n1 1\n+--+\n|SE|":      false,
		"████\n█SE█\n████\n\n1 1 1 2": false,
	} {
		if got := manhunt.Recognise(file(text)); got != want {
			t.Errorf("Recognise(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestAnySpellingGivesTheSameLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 500 {
		cells := random.Perm(manhunt.Side * manhunt.Side)
		investigator, target := xy(cells[0]%10, cells[0]/10), xy(cells[1]%10, cells[1]/10)
		text := pick("", "\uFEFF") + pick("", "\n", "Hunt 12\n", "A hunt\r\n====\r\n")
		for _, value := range []int{investigator.Column, investigator.Row, target.Column, target.Row} {
			text += fmt.Sprint(value) + pick(" ", ",", ", ", ";", "\t", "\n", "\r\n", "\r", " \n\n")
		}
		text += pick("", "\nDue on the 3rd")
		level, _, err := manhunt.Parse(file(text))
		if err != nil || *level != *newLevel(t, investigator, target) || !manhunt.Recognise(file(text)) {
			t.Fatalf("%q: level %q, error %v", text, level, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range dialects {
		f.Add(text)
	}
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		manhunt.Recognise(file(text))
		level, _, err := manhunt.Parse(file(text))
		if err != nil {
			if p, ok := errors.AsType[games.Problem](err); !ok || p.File != "hunt.txt" || p.Line < 1 {
				t.Fatalf("the error %q does not name a file and line", err)
			}
			return
		}
		again, _, err := manhunt.Parse(file(level.String()))
		if err != nil || *again != *level {
			t.Fatalf("%q is read back as %q, error %v", level, again, err)
		}
		if status := games.Play(level, level.Solve()).View(games.ViewOptions{}).Status; status != games.Won {
			t.Fatalf("the solution ends %s", status)
		}
	})
}
