package maze_test

import (
	"errors"
	"strings"
	"testing"

	"warren/games"
	"warren/games/maze"
)

const (
	drawn = "XXXXXX\nXS X X\nX   EX\nXXXXXX\n"
	clean = "4 6\n" + drawn
)

func parse(text string) (*maze.Level, []games.Problem, error) {
	return maze.Parse(games.File{Name: "lab.txt", Data: []byte(text)})
}

func mustParse(tb testing.TB, text string) *maze.Level {
	tb.Helper()
	level, _, err := parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return level
}

// redrawn is the clean maze with its drawing's symbols replaced, pair by pair.
func redrawn(pairs ...string) string {
	return "4 6\n" + strings.NewReplacer(pairs...).Replace(drawn)
}

func TestDialects(t *testing.T) {
	tests := map[string]string{
		"clean":                  clean,
		"comma":                  "4, 6\n" + drawn,
		"times":                  "4x6\n" + drawn,
		"tab":                    "4\t6\n" + drawn,
		"two-line header":        "4\n6\n" + drawn,
		"no header":              drawn,
		"blank after header":     "4 6\n\n" + drawn,
		"title":                  "Week 3: the cellar\n\n" + clean,
		"title under header":     "4 6\nThe cellar\n" + drawn,
		"title spelt in symbols": "Easy maze\n" + drawn,
		"comment for a title":    "# Maze 1\n" + drawn,
		"notes":                  clean + "\nS = start\nE - exit\n4 moves\n",
		"x":                      redrawn("X", "x"),
		"hash":                   redrawn("X", "#"),
		"W":                      redrawn("X", "W"),
		"block":                  redrawn("X", "█"),
		"lines":                  "+----+\n|S | |\n|   E|\n+----+\n",
		"dot":                    redrawn(" ", "."),
		"underscore":             redrawn(" ", "_"),
		"dash":                   redrawn(" ", "-"),
		"O":                      redrawn(" ", "O"),
		"lower case":             strings.ToLower(clean),
		"F":                      redrawn("E", "F"),
		"G":                      redrawn("E", "g"),
		"A and B":                redrawn("S", "A", "E", "B"),
		"trailing white space":   redrawn("\n", "  \t\n"),
		"indented":               "  " + strings.ReplaceAll(clean, "\n", "\n  "),
		"indented by tabs":       "\t" + strings.ReplaceAll(drawn, "\n", "\n\t"),
		"double-spaced":          strings.ReplaceAll(clean, "\n", "\n\n"),
		"double-spaced, bare":    strings.ReplaceAll(drawn, "\n", "\n\n"),
		"Windows":                "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n"),
	}
	for name, text := range tests {
		t.Run(name, func(t *testing.T) {
			level, warnings, err := parse(text)
			if err != nil || len(warnings) > 0 {
				t.Fatalf("error %v, warnings %v", err, warnings)
			}
			if got := level.String(); got != clean {
				t.Errorf("read as\n%s", got)
			}
		})
	}
}

func TestShapesAndWarnings(t *testing.T) {
	tests := []struct{ name, text, want, warning string }{
		{"open left", "2 4\n SXE\n    \n", "2 4\n SXE\n    \n", ""},
		{"open right", "3 2\nS \nX \nE \n", "3 2\nS \nX \nE \n", ""},
		{"several exits", "E S  E", "1 6\nE S  E\n", ""},
		{"spaces counted by the header", "3 3\n\nSXE\n   \nXXX\n", "3 3\nSXE\n   \nXXX\n", ""},
		{"stripped row", "3 3\nSXE\n\nXXX\n", "3 3\nSXE\n   \nXXX\n", ":3: this is the first row with fewer than 3"},
		{"stripped column", "3 3\nSX\n\nEX\n", "3 3\nSX \n   \nEX \n", ":2: this is the first row with fewer than 3"},
		{"short row, no header", "XXX\nS\nXXE\n", "3 3\nXXX\nS  \nXXE\n", ":2: this is the first row"},
		{"indented open left", "3 2\n   S\n   X\n   E\n", "3 2\n S\n X\n E\n", ":2: spaces at the start"},
		{"spaces, no header", "SXE\n   \nXXX\n", "3 3\nSXE\n   \nXXX\n", ":2: this line of spaces"},
		{"stray blank line", "XXX\n\nS E\nXXX\n", "3 3\nXXX\nS E\nXXX\n", ":2: this blank line is skipped"},
		{"swapped", "6 4\n" + drawn, clean, ":1: the header's numbers are swapped"},
		{"more rows", "3 6\n" + drawn, clean, ":1: the header says 3 by 6, but the drawing is 4 by 6"},
		{"more columns", "4 5\n" + drawn, clean, ":1: the header says 4 by 5"},
		{"fewer columns", "4 9\n" + drawn, clean, ":1: the header says 4 by 9"},
		{"second header", "4 6\n1 1\n" + drawn, clean, ":2: this line is ignored"},
		{"title like a row", "X****X\n" + drawn, clean, ":1: this line is as wide as the maze"},
		{"note like a row", drawn + "\n******\n", clean, ":6: this line is as wide as the maze"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			level, warnings, err := parse(tt.text)
			if err != nil {
				t.Fatal(err)
			}
			if got := level.String(); got != tt.want {
				t.Errorf("read as %q, want %q", got, tt.want)
			}
			if tt.warning == "" && len(warnings) == 0 {
				return
			}
			if tt.warning == "" || len(warnings) != 1 || !strings.HasPrefix(warnings[0].Error(), "lab.txt"+tt.warning) {
				t.Errorf("warnings %v, want %q", warnings, tt.warning)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"empty", "", ":1: there is no maze"},
		{"prose", "Bring a pencil.\n", ":1: there is no maze"},
		{"encoding", "Caf\xe9\n" + clean, ":1: this line is in an unknown encoding"},
		{"no start", redrawn("S", " "), ":2: the maze has no start"},
		{"no exit", redrawn("E", " "), ":2: the maze has no exit"},
		{"no way", redrawn(" E", "XE", "X X", "XXX"), ":3: column 2: there is no way to the exit"},
		{"two starts", "S E\ns  \n", ":2: column 1: two starts"},
		{"two walls", "██#\nS E\n", ":1: column 3: two kinds of wall"},
		{"two floors", "S. E\n", ":1: column 3: two kinds of floor"},
		{"two exits", "  E S F\n", ":1: column 7: two kinds of exit"},
		{"tab", "XXXX\nS\tE\n", ":2: column 2: a tab"},
		{"tab before one row", "XXXX\n\tS E\n", ":2: column 1: a tab"},
		{"unknown symbol", redrawn("S ", "S?"), ":3: column 3: unknown symbol '?'"},
		{"control character", redrawn("S ", "S\x1b"), `:3: column 3: unknown symbol '\x1b'`},
		{"unknown walls", "2 3\n***\n* *\n", ":2: column 1: unknown symbol '*'"},
		{"unknown first row", "2 3\n***\nS E\n", ":2: column 1: unknown symbol '*'"},
		{"A beside S", "S A B\n", ":1: column 3: unknown symbol 'A'"},
		{"lines beside walls", "+-|X\nS  E\n", ":1: column 1: unknown symbol '+'"},
		{"some of the lines", "++++\nS--E\n", ":1: column 1: unknown symbol '+'"},
		{"note with no blank line", clean + "hint\n", ":6: column 1: unknown symbol 'h'"},
		{"two mazes", clean + "\n" + clean, ":7: column 1: unknown symbol '4'"},
		{"cut short", "5 6\n" + drawn, ":5: the file is cut short"},
		{"cut short above notes", "6 6\n" + drawn + "\nGood luck\n", ":5: the file is cut short"},
		{"huge header", "99999999999999999999 6\n" + drawn, ":1: the header gives too many rows"},
		{"too tall", "SE\n" + strings.Repeat("XX\n", games.MaxSide), ":201: too many rows"},
		{"too wide", "SE\n" + strings.Repeat("X", games.MaxSide+1), ":2: too many columns"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			_, _, err := parse(tt.text)
			problem, ok := errors.AsType[games.Problem](err)
			if !ok || !strings.HasPrefix(problem.Error(), "lab.txt"+tt.want) {
				t.Errorf("error %v, want %q", err, tt.want)
			}
		})
	}
}
