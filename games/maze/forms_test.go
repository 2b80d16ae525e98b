package maze_test

import (
	"encoding/json"
	"strings"
	"testing"

	"warren/games"
	"warren/games/gametest"
	"warren/games/maze"
)

const (
	mouse = `o---o---o---o
|       | G |
o   o   o   o
| S |       |
o---o---o---o
`
	pacmanLayout    = "%%%%%%\n%P% .%\n%   %%\n%%%%%%\n"
	stanfordMaze    = "--@-\n@-@-\n@---\n"
	spacedMaze      = "# # # # #\n# S . E #\n# # # # #\n"
	coordinatesMaze = "3 4\n0 3\n2 1\nXXX X\nX   X\nX XXX\n\n# Solved\nXXX*X\nX***X\nX*XXX\n"
)

func swap(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func withPlus(text string) string { return swap(text, "o", "+") }

// emptyMouse draws a micromouse maze with no marks, and only an outer wall.
func emptyMouse(rows, columns int) string {
	edge, cells := strings.Repeat("o---", columns)+"o\n", "|"+strings.Repeat(" ", 4*columns-1)+"|\n"
	return edge + strings.Repeat(cells+strings.Repeat("o   ", columns)+"o\n", rows-1) + cells + edge
}

func storedForm(t *testing.T, level *maze.Level) string {
	t.Helper()
	data, err := json.Marshal(level)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOtherFormsAsPeopleSaveThem(t *testing.T) {
	forms := map[string]string{
		mouse:        mouse,
		pacmanLayout: "4 6\nXXXXXX\nXSX EX\nX   XX\nXXXXXX\n",
		stanfordMaze: "3 4\nS X \nX X \nX  E\n",
		spacedMaze:   "3 5\nXXXXX\nXS EX\nXXXXX\n",
	}
	for file, want := range forms {
		for _, text := range []string{
			file,
			"Final, 2019\n\n" + file + "\nGood luck\n",
			"\uFEFF" + swap(strings.TrimSpace(file), "\n", "\r\n"),
			"  " + swap(file, "\n", " \n  "),
			swap(file, "\n", "\n\n"),
		} {
			level, warnings, err := parse(text)
			if err != nil || len(warnings) > 0 || level.String() != want {
				t.Errorf("%q: read as %q, with %v and %v", text, level, warnings, err)
			}
		}
	}
}

func TestShortestWaysInOtherForms(t *testing.T) {
	tests := []struct {
		name, text string
		moves      int
		warnings   []string
	}{
		{"micromouse", mouse, 5, nil},
		{"several goals", swap(mouse, "| S |       |", "| S | G   G |"), 3, nil},
		{"narrow cells", "o--o--o\n|S   G|\no--o--o\n", 1, nil},
		{"header in cells", "2 3\n" + mouse, 5, nil},
		{"wrong header", "2 4\n" + mouse, 5, []string{":1: the header says 2 by 4, but the drawing is 2 by 3 cells"}},
		{"plus signs", withPlus(mouse), 14, []string{":1: each character of this drawing is one move; to move from cell to cell, with a shortest way of 5, change every + to o"}},
		{"unmarked contest", emptyMouse(16, 16), 14, []string{":32: no cell is marked S", ":16: no cell is marked G"}},
		{"unmarked, with plus signs", withPlus(emptyMouse(16, 16)), 14, []string{":32: no cell is marked S", ":16: no cell is marked G"}},
		{"largest", strings.Replace(emptyMouse(99, 99), "|   ", "| G ", 1), 98, []string{":198: no cell is marked S"}},
		{"ghosts and capsules", swap(pacmanLayout, "%   %", "%Go1%"), 5, []string{":3: a maze has no ghosts"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			level, warnings, err := parse(tt.text)
			if err != nil || len(level.Solve()) != tt.moves || len(warnings) != len(tt.warnings) {
				t.Fatalf("read as %q, with %v and %v", level, warnings, err)
			}
			for i, want := range tt.warnings {
				if !strings.HasPrefix(warnings[i].Error(), "lab.txt"+want) {
					t.Errorf("warning %q, want %q", warnings[i], want)
				}
			}
		})
	}
}

func TestRefusalsOfOtherForms(t *testing.T) {
	walledIn := swap(emptyMouse(16, 16), strings.Repeat("o   ", 16), strings.Repeat("o---", 16))
	tests := []struct{ name, text, want string }{
		{"no start", swap(mouse, "S", " "), ":1: the maze has no start"},
		{"no goal", swap(mouse, "G", " "), ":1: the maze has no goal"},
		{"half-size, no goal", emptyMouse(32, 32), ":1: the maze has no goal"},
		{"no way to the centre", walledIn, ":1: the maze has no goal: mark a cell with G, since there is no way to the centre"},
		{"no way to the goal", swap(mouse, "o   o   o   o", "o   o   o---o"), ":4: column 3: there is no way"},
		{"two starts", swap(mouse, "G", "S"), ":4: column 3: two starts"},
		{"missing post", swap(mouse, "o   o   o   o", "o       o   o"), `:3: column 5: " " does not fit here: this should be a post`},
		{"broken wall", swap(mouse, "o   o   o   o", "o - o   o   o"), `:3: column 2: " - " does not fit`},
		{"wall in a cell", swap(mouse, "| S |  ", "| S  | "), `:4: column 6: "|  " does not fit`},
		{"mark on a wall", swap(mouse, "| S |", "|   S"), `:4: column 5: "S" does not fit`},
		{"route drawn in", swap(mouse, "|       | G", "| *     | G"), ":2: column 3: unknown symbol '*': a micromouse maze"},
		{"no first row", mouse[14:], ":1: a micromouse maze begins with"},
		{"no last row", mouse[:4*14], ":4: the file is cut short"},
		{"cut within a row", mouse[:4*14+6], ":5: the rows differ in length"},
		{"fewer rows than the header", "4 3\n" + mouse, ":6: the file is cut short"},
		{"too many cells", emptyMouse(100, 2), ":1: too many cells"},
		{"many dots", swap(pacmanLayout, " ", "."), ":2: column 4: the Pacman layout has 5 dots"},
		{"no dot", swap(pacmanLayout, ".", " "), ":1: the Pacman layout has no dot"},
		{"no Pacman", swap(pacmanLayout, "P", " "), ":1: the Pacman layout has no start"},
		{"two Pacmen", swap(pacmanLayout, "%   ", "% P "), ":3: column 3: two starts"},
		{"wall at the start", "@-\n--\n", ":1: column 1: a Stanford maze starts"},
		{"wall at the end", "--\n-@\n", ":2: column 2: a Stanford maze ends"},
		{"no way across", "-@\n@-\n", ":1: column 1: there is no way"},
		{"uneven", "--@\n--\n", ":2: the rows differ in length"},
		{"stray symbol", stanfordMaze + "---#\n", ":4: column 4: unknown symbol '#': a Stanford maze"},
		{"spaced, two starts", swap(spacedMaze, "E", "S"), ":2: column 7: two starts"},
		{"coordinates", coordinatesMaze, ":2: the start and exit seem to be given as numbers"},
		{"digits", "1 1 1 1\n1 0 0 1\n1 1 1 1\n", ":1: this is a grid of digits"},
		{"digits and marks", "3 5\n11111\n1S0E1\n11111\n", ":2: this is a grid of digits"},
		{"a byte for each cell", strings.Repeat("\x0e\x0a\x09\x0c\x05\x03", 40), ":1: this is not a text file"},
		{"an ornament is not the maze", "%%%%%%%%\n%%%%%%%%\n" + swap(drawn, "E", " "), ":3: the maze has no exit"},
	}
	for _, tt := range tests {
		if _, _, err := parse(tt.text); err == nil || !strings.HasPrefix(err.Error(), "lab.txt"+tt.want) {
			t.Errorf("%s: error %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestThinWallsKeepTheRulesOfEveryGame(t *testing.T) {
	gametest.Run(t, mustParse(t, mouse))
	gametest.Run(t, mustParse(t, swap(mouse, "o---o---o---o", "o   o---o   o"))) // gaps in the outer wall
}

func TestAMoveCrossesToTheNextCell(t *testing.T) {
	state := games.Play(mustParse(t, mouse), []games.Action{games.Move(games.North), games.Move(games.East)})
	for fog, want := range map[bool]string{
		false: "XXXXXXX/X. PXEX/X X X X/X.X   X/XXXXXXX",
		true:  "XXXXX??/X. PX??/X X X??/X.X????/XXX????",
	} {
		if got := strings.Join(games.Rows(state.View(games.ViewOptions{Fog: fog}).Board), "/"); got != want {
			t.Errorf("with fog %t, the board is %q, want %q", fog, got, want)
		}
	}
}

func TestThinWallsAreStoredOnlyWhereTheyAre(t *testing.T) {
	if got, want := storedForm(t, mustParse(t, "Title\nS E")), `{"rows":1,"columns":3,"start":0,"cells":"  E"}`; got != want {
		t.Errorf("stored as %s, want %s", got, want)
	}
	var restored maze.Level
	if err := json.Unmarshal([]byte(storedForm(t, mustParse(t, mouse))), &restored); err != nil || restored.String() != mouse || len(restored.Solve()) != 5 {
		t.Errorf("restored as %q, with %v", &restored, err)
	}
}

func TestTitle(t *testing.T) {
	for text, want := range map[string]string{
		clean:                                   "",
		"4x6\n" + drawn + "\nGood luck\n":       "",
		"\n  The cellar \nby Ann\n" + clean:     "The cellar",
		"4 6\nThe cellar\n" + drawn:             "The cellar",
		"*********\nThe cellar\n" + clean:       "The cellar",
		"The\tcel\x07l\u202ear\n" + clean:       "The cellar",
		"Final round\n" + mouse:                 "Final round",
		"Tiny\n" + pacmanLayout:                 "Tiny",
		strings.Repeat("y", 500) + "\n" + clean: strings.Repeat("y", 97) + "...",
	} {
		if got := mustParse(t, text).Title(); got != want {
			t.Errorf("%q has the title %q, want %q", text, got, want)
		}
	}
}
