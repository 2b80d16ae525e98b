package school

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"warren/internal/text/cell"
	"warren/internal/text/styled"
)

// excusedCell is the mark of a student who is excused.
const excusedCell = "EX"

// pointsExport gives one column for each assignment.
func pointsExport(book MarkBook) (Export, error) {
	rows := [][]string{textCells(headerWithTasks(identityHeadings(), book.Assignments)...)}
	for _, student := range book.Rows {
		rows = append(rows, append(textCells(student.identity()...), student.pointsCells(excusedCell, "")...))
	}
	return csvExport(rows)
}

func identityHeadings() []string { return []string{"name", "id", "player"} }

// identity returns the cells that go under [identityHeadings].
func (r MarkRow) identity() []string { return []string{r.RealName, r.StudentID, r.Player} }

// gradebookName returns a student's real name, or their player name if they have none.
func (r MarkRow) gradebookName() string { return cmp.Or(r.RealName, r.Player) }

// headerWithTasks adds a heading for each assignment to a header. Gradebooks find a column by its
// heading, so one that is taken gets a number, as in "maze #2". Named assignments choose first.
func headerWithTasks(first []string, assignments []Assignment) []string {
	header := slices.Concat(first, make([]string, len(assignments)))
	for _, named := range []bool{true, false} {
		for i, a := range assignments {
			if (a.Task != "") != named {
				continue
			}
			name := cmp.Or(a.Task, a.Level)
			heading := name
			for n := 2; slices.Contains(header, heading); n++ {
				heading = fmt.Sprintf("%s #%d", name, n)
			}
			header[len(first)+i] = heading
		}
	}
	return header
}

// pointsCells returns a student's marks, with the given texts for those that are not numbers.
func (r MarkRow) pointsCells(excused, unmarked string) []string {
	cells := make([]string, len(r.Cells))
	for i, m := range r.Cells {
		switch {
		case m.Excused:
			cells[i] = excused
		case m.Points == nil:
			cells[i] = unmarked
		default:
			cells[i] = numberCell(*m.Points)
		}
	}
	return cells
}

// numberCell writes a number with a decimal point, which Canvas and Moodle read in any language.
func numberCell(points float64) string {
	return strconv.FormatFloat(math.Round(points*100)/100, 'f', -1, 64)
}

func textCells(texts ...string) []string {
	cells := make([]string, len(texts))
	for i, text := range texts {
		cells[i] = cell.Text(text)
	}
	return cells
}

// noteAbout returns a note that ends with the players whose rows pass a test, or nothing if none does.
func noteAbout(rows []MarkRow, text string, test func(MarkRow) bool) []string {
	const maxNamed = 10
	var players []string
	for _, row := range rows {
		if test(row) {
			players = append(players, row.Player)
		}
	}
	if len(players) == 0 {
		return nil
	}
	if len(players) > maxNamed {
		players = append(players[:maxNamed], fmt.Sprint(len(players)-maxNamed, " more"))
	}
	return []string{text + ": " + styled.List(players, "and") + "."}
}
