package world_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"warren/games"
	"warren/games/world"
)

var dialects = map[string]world.Files{
	"tabs and CRLF":   files("\uFEFF4\t3\t5\t\r\n6\t6\t6\t\r\n0\t6\t0", strings.ReplaceAll(sevenText, "\n", "\r\n")),
	"commas":          files("4, 3, 5,\n6,6,6\n0,6,0", sevenText),
	"spreadsheet":     files(";A;B;C\n;\"4\";3;5\n;6;6;6\n;0;6;0\n;;;", sevenText),
	"spaced rows":     files("\n 04 03 05\n\n 06 06 06\n\n 00 06 00\n\n", sevenText),
	"words around":    files("Lab 4 2031\nLevel 1\n"+laterGrid+"Start at 4 and end at 5", sevenText),
	"no gap at count": files(laterGrid, strings.Replace(sevenText, "\n\n", "\n", 1)),
	"wide gaps":       files(laterGrid, "\n"+strings.ReplaceAll(sevenText, "\n\n", " \n\t\n\n")),
	"notes at end":    files(laterGrid, sevenText+"\n====\n12\n"),
}

func TestDialects(t *testing.T) {
	want := parse(t, laterGrid, sevenText).String()
	for name, f := range dialects {
		level, warnings, err := world.Parse(f)
		if err != nil || len(warnings) > 0 || level.String() != want {
			t.Errorf("%s: level %q, warnings %v, error %v", name, level, warnings, err)
		}
	}
}

func TestOnlyAListOf54IsReshaped(t *testing.T) {
	list := "4 5" + strings.Repeat(" 6", 52)
	for grid, want := range map[string]games.Size{
		list:                                {Rows: 6, Columns: 9},
		strings.ReplaceAll(list, " ", "\n"): {Rows: 6, Columns: 9},
		list + " 6":                         {Rows: 1, Columns: 55},
		list[:53] + "\n" + list[54:]:        {Rows: 2, Columns: 27},
	} {
		if got := parse(t, grid, sevenText).Size(); got != want {
			t.Errorf("%q: size %v, want %v", grid, got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for want, f := range map[string]world.Files{
		"a_grid.txt:2: the grid has several starts":   files("4 5\n4 4", sevenText),
		"a_grid.txt:1: this 2 is read as the start":   files("2 3\n4 5", sevenText),
		`a_grid.txt:4: "6 x x" is skipped`:            files(laterGrid+"6 x x", sevenText),
		`a_grid.txt:1: "wall 6 6" is skipped`:         files("wall 6 6\n"+laterGrid, sevenText),
		"a_grid.txt:5: this row comes after a blank":  files(laterGrid+"\n6 6 6", sevenText),
		"a_text.txt:1: everything above the count on": files(laterGrid, "My cave\n\n"+sevenText),
	} {
		_, warnings, err := world.Parse(f)
		if err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), want) {
			t.Errorf("warnings %v, error %v; want %q", warnings, err, want)
		}
	}
}

var refusals = map[string]world.Files{
	"a_text.txt:1: the world's grid is missing":          {Text: files("", sevenText).Text},
	"a_grid.txt:1: the world's descriptions are missing": {Grid: files(laterGrid, "").Grid},
	"a_grid.txt:1: there is no grid":                     files("", sevenText),
	"a_grid.txt:2: rows must be equally long":            files("4 5 6\n6 6", sevenText),
	`a_grid.txt:1: "O" is not a description number`:      files("O 6 6\n"+laterGrid, sevenText),
	`a_grid.txt:1: "#REF!" is not`:                       files("#REF! 6 6 6\n4 5 6 6", sevenText),
	`a_grid.txt:4: "-1" is not`:                          files(laterGrid+"-1 -1 -1", sevenText),
	`a_grid.txt:4: "6.5" is not`:                         files(laterGrid+"6.5 6.5 6", sevenText),
	`a_grid.txt:2: "river" is not`:                       files("4 5\nriver\n6 6", sevenText),
	`a_grid.txt:2: "the" is not`:                         files("4 5\n6 6 the south shore", sevenText),
	"a_grid.txt:1: this row has an empty cell":           files("4,,5\n6,6,", sevenText),
	"a_grid.txt:2: this row has an empty cell":           files("4,5,\n,6,6", sevenText),
	"a_grid.txt:3: this row has an empty cell":           files("\n\n,4,5\n6,6,", sevenText),
	"a_grid.txt:1: a grid may have at most 200":          files(strings.Repeat("6 ", 201), sevenText),
	"a_grid.txt:201: a grid may have at most 200":        files(strings.Repeat("6\n", 201), sevenText),
	"a_grid.txt:2: the grid has a 1 but no 2":            files("4 5\n1 6", sevenText),
	"a_grid.txt:1: the grid has no start":                files("6 5", sevenText),
	"a_grid.txt:1: the grid has no victory; add a 3":     files("2 1 5", sevenText),
	"a_grid.txt:2: 7 has no description":                 files("4 5\n6 7", sevenText+"\nseven"),
	"a_grid.txt:1: the world cannot be won":              files("4 3 5", sevenText),
	"a_grid.txt:2: the world cannot be won":              files("5 0\n0 4", sevenText),
	"a_text.txt:1: the file must start with the count":   files(laterGrid, sevenText[1:]),
	"a_text.txt:1: the count is 8, but":                  files(laterGrid, "8"+sevenText[1:]),
	"a_text.txt:1: the count 99999999999999999999 is":    files(laterGrid, "99999999999999999999"),
	"a_text.txt:2: this line is in an unknown encoding":  files(laterGrid, "7\ncaf\xe9"),
}

func TestRefusals(t *testing.T) {
	for want, f := range refusals {
		if _, _, err := world.Parse(f); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestAnySpellingGivesTheSameGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 300 {
		rows, columns := 1+random.IntN(8), 2+random.IntN(8)
		separator, lineEnd := pick(" ", "  ", "\t", ",", ", ", ";"), pick("\n", "\r\n", "\r", " \n\n")
		saved, want := pick("", "\uFEFF")+pick("", "Cave 2"+lineEnd), ""
		for row := range rows {
			cells := make([]string, columns)
			for i := range cells {
				cells[i] = pick("0", "3", "5", "6")
			}
			if row == 0 {
				cells[0], cells[1] = "4", "5"
			}
			saved += strings.Join(cells, separator) + pick("", separator) + lineEnd
			want += strings.Join(cells, "\t") + "\n"
		}
		saved += pick("", "Drawn in week 3")
		if got, _, _ := strings.Cut(parse(t, saved, sevenText).String(), "\nDescription"); got != want {
			t.Fatalf("%q is read as %q, want %q", saved, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seeds := range []map[string]world.Files{dialects, refusals} {
		for _, seed := range seeds {
			f.Add(string(seed.Grid.Data), string(seed.Text.Data))
		}
	}
	f.Fuzz(func(t *testing.T, grid, text string) {
		level, warnings, err := world.Parse(files(grid, text))
		if err != nil {
			if p, ok := errors.AsType[games.Problem](err); !ok || p.File == "" || p.Line < 1 {
				t.Fatalf("the error %q does not name a file and line", err)
			}
			return
		}
		end := games.Play(level, level.Solve()).View(games.ViewOptions{})
		if end.Status != games.Won {
			t.Fatalf("the solution ends %s", end.Status)
		}
		shown := fmt.Sprint(end.Message, level.Notes(), warnings)
		if strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Fatalf("a control character is shown in %q", shown)
		}
		printed, _, _ := strings.Cut(level.String(), "\nDescription")
		if again := parse(t, printed, text); again.String() != level.String() {
			t.Fatalf("%q is read back as %q", level, again)
		}
	})
}
