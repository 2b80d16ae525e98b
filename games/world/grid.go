package world

import (
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/decode"
)

// listSize is the size given to a grid whose 54 numbers are all in one row or one column.
var listSize = games.Size{Rows: 6, Columns: 9}

// A grid is a parsed _grid.txt file, which has a description number for each cell.
type grid struct {
	diagnostics
	size    games.Size
	numbers []int // row by row
	lines   []int // the line that each number is on
}

// A gridLine is a line that is not blank.
type gridLine struct {
	number int
	text   string
	fields []string
}

func readGrid(f games.File) (*grid, error) {
	texts, err := decode.Lines(f)
	if err != nil {
		return nil, err
	}
	var lines []gridLine
	for i, text := range texts {
		if fields := strings.FieldsFunc(text, isSeparator); len(fields) > 0 {
			lines = append(lines, gridLine{i + 1, text, fields})
		}
	}
	g := &grid{diagnostics: diagnostics{name: f.Name}}
	first := slices.IndexFunc(lines, func(l gridLine) bool { return isRow(l.fields) })
	if first < 0 {
		return nil, g.problem(1, "there is no grid; write rows of description numbers, parted by spaces")
	}
	end := len(lines)
	for !isRow(lines[end-1].fields) {
		end--
	}
	if err := g.readRows(lines[first:end]); err != nil {
		return nil, err
	}
	g.skipNotes(lines[:first], first-1)
	g.skipNotes(lines[end:], 0)
	g.checkSpacing(lines[first:end])

	if len(g.numbers) == listSize.Rows*listSize.Columns && min(g.size.Rows, g.size.Columns) == 1 {
		g.size = listSize
	}
	return g, nil
}

func (g *grid) readRows(rows []gridLine) error {
	top := rows[0]
	g.size = games.Size{Rows: len(rows), Columns: len(top.fields)}
	for i, row := range rows {
		if i == games.MaxSide || len(row.fields) > games.MaxSide {
			return g.problem(row.number, "a grid may have at most %d rows of %[1]d numbers", games.MaxSide)
		}
		for _, field := range row.fields {
			number, err := strconv.Atoi(field)
			if err != nil || number < 0 {
				return g.problem(row.number, "%.20q is not a description number; rows hold only whole numbers from 0, and notes go above or below the grid", field)
			}
			g.numbers, g.lines = append(g.numbers, number), append(g.lines, row.number)
		}
		if emptyCell.MatchString(strings.TrimFunc(row.text, isSeparator)) || leadingEmptyCells(row.text) > leadingEmptyCells(top.text) {
			return g.problem(row.number, emptyCellCause)
		}
		if leadingEmptyCells(row.text) < leadingEmptyCells(top.text) {
			return g.problem(top.number, emptyCellCause)
		}
		if len(row.fields) != g.size.Columns {
			return g.problem(row.number, "rows must be equally long, but this one has %d and the one on line %d has %d", len(row.fields), top.number, g.size.Columns)
		}
	}
	return nil
}

const emptyCellCause = "this row has an empty cell; write 0 for a place that cannot be entered"

// skipNotes ignores the lines above or below the grid. It warns if notes[nearest],
// the line next to the grid, might have been meant as a row.
func (g *grid) skipNotes(notes []gridLine, nearest int) {
	if len(notes) == 0 {
		return
	}
	g.ignore(notes[0].number, notes[0].text)
	if l := notes[nearest]; resemblesRow(l.fields, g.size.Columns) {
		g.warn(l.number, "%.40q is skipped as a note; if it is a row, it must hold only numbers", l.text)
	}
}

// checkSpacing warns of a blank line between rows, unless all the rows are spaced
// that way. Such a gap suggests a second grid below the first.
func (g *grid) checkSpacing(rows []gridLine) {
	gap, adjoining := 0, false
	for i := len(rows) - 1; i > 0; i-- {
		if rows[i].number == rows[i-1].number+1 {
			adjoining = true
		} else {
			gap = rows[i].number
		}
	}
	if gap > 0 && adjoining {
		g.warn(gap, "this row comes after a blank line, but is read as part of the same grid")
	}
}
