package maze_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"warren/games"
)

// randomRows scatters walls, then clears a way from one corner to the other.
func randomRows(r *rand.Rand) []string {
	cells := make([][]byte, 2+r.IntN(8))
	columns := 2 + r.IntN(8)
	for row := range cells {
		for range columns {
			cells[row] = append(cells[row], "X "[r.IntN(2)])
		}
	}
	cells[0][0] = 'S'
	row, column := 0, 0
	for row < len(cells)-1 || column < columns-1 {
		if column == columns-1 || row < len(cells)-1 && r.IntN(2) == 0 {
			row++
		} else {
			column++
		}
		cells[row][column] = ' '
	}
	cells[row][column] = 'E'
	rows := make([]string, len(cells))
	for i := range rows {
		rows[i] = string(cells[i])
	}
	return rows
}

// inRandomDialect writes a maze in a random one of the accepted formats. It avoids
// only the ambiguous ones: a row of spaces needs a header directly above the drawing.
func inRandomDialect(r *rand.Rand, rows []string) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	floor, markers := pick(" ", " ", " ", ".", "_", "-", "O"), pick("SE", "se", "SF", "sg", "AB", "ab")
	symbols := strings.NewReplacer("X", pick("X", "x", "#", "W", "█"), " ", floor, "S", markers[:1], "E", markers[1:])
	header := fmt.Sprintf(pick("%d %d\n", "%d,%d\n", "%d x %d\n", "%d\t%d\n", "%d\n%d\n"), len(rows), len(rows[0]))
	gap := ""
	if floor != " " || !strings.Contains("\n"+strings.Join(rows, "\n"), "\n"+strings.Repeat(" ", len(rows[0]))) {
		header, gap = pick(header, header+"\n", ""), pick("", "\n")
	}
	indent, tail, strip := pick("", "   ", "\t"), pick("", "  ", "\t"), r.IntN(3) == 0
	text := pick("", "Easy maze\n", "Lab 9\n\n") + header
	for _, row := range rows {
		row = indent + symbols.Replace(row) + tail
		if strip {
			row = strings.TrimRight(row, " \t")
		}
		text += row + "\n" + gap
	}
	text += pick("", "\n", "\nS is the start.\n")
	return strings.ReplaceAll(text, "\n", pick("\n", "\r\n", "\r"))
}

func TestEveryDialectGivesTheSameLevel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		rows := randomRows(r)
		want := fmt.Sprintf("%d %d\n%s\n", len(rows), len(rows[0]), strings.Join(rows, "\n"))
		text := inRandomDialect(r, rows)
		level, _, err := parse(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if got := level.String(); got != want {
			t.Fatalf("%q read as %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("+-+-+\n|S E|\n+-+-+")
	f.Add("\xff\xfeS\x00E\x00")
	for _, seed := range []string{mouse, withPlus(mouse), emptyMouse(4, 4), pacmanLayout, stanfordMaze, spacedMaze, coordinatesMaze, "1 1 1\n1 0 1\n"} {
		f.Add(seed)
		f.Add("Week 2\n2 3\n" + seed + "\nGood luck\n")
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		f.Add(inRandomDialect(r, randomRows(r)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		level, problems, err := parse(text)
		if refusal, ok := errors.AsType[games.Problem](err); ok {
			problems = append(problems, refusal)
		} else if err != nil {
			t.Fatalf("%v is not a Problem", err)
		}
		for _, problem := range problems {
			if problem.Line < 1 || strings.ContainsFunc(problem.Error(), unicode.IsControl) {
				t.Errorf("unfit to show: %q", problem.Error())
			}
		}
		if err != nil {
			return
		}
		if strings.ContainsFunc(level.Title(), unicode.IsControl) {
			t.Errorf("unfit to show: %q", level.Title())
		}
		if view := games.Play(level, level.Solve()).View(games.ViewOptions{}); view.Status != games.Won {
			t.Errorf("the solution leaves the game %s", view.Status)
		}
		again, warnings, err := parse(level.String())
		if err != nil || len(warnings) > 0 || storedForm(t, again) != storedForm(t, level) {
			t.Errorf("%q read back as %q, with %v and %v", level, again, warnings, err)
		}
	})
}
