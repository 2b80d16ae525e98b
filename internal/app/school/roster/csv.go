package roster

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/text/decode"
)

// saveAs tells a teacher what to do with a file in another format or encoding.
const saveAs = `save it as "CSV UTF-8" or as .xlsx`

// readCSV reads a roster with whichever of comma, semicolon and tab fits best.
func readCSV(f games.File) (Roster, *games.Problem) {
	lines, err := decode.Lines(f)
	if problem, ok := errors.AsType[games.Problem](err); ok {
		if cause, _, hasAdvice := strings.Cut(problem.Cause, ": save as"); hasAdvice {
			problem.Cause = cause + ": open the file in a spreadsheet, and " + saveAs
		}
		return Roster{}, &problem
	}
	t, problem := split(lines, ',')
	for _, separator := range ";\t" {
		if other, itsProblem := split(lines, separator); slices.Compare(other.separatorScore(), t.separatorScore()) > 0 {
			t, problem = other, itsProblem
		}
	}
	if problem != nil {
		return Roster{}, problem
	}
	return t.roster()
}

// separatorScore rates how likely the table's separator is to be the right one. Compare
// scores with slices.Compare: the widest header wins, and without a header, the most rows
// that were split.
func (t *table) separatorScore() []int {
	if t.header != nil {
		return []int{len(t.header), t.width}
	}
	score := 0
	for _, r := range t.rows {
		if r.width > 1 {
			score += 2
		}
	}
	if t.separator != ',' && score > 0 {
		score++ // break a tie against the comma, the only separator that occurs in names
	}
	return []int{0, score}
}

// split splits lines with a separator. If there is a problem, the table has the rows before it.
func split(lines []string, separator rune) (t *table, problem *games.Problem) {
	t = &table{separator: separator}
	reader := csv.NewReader(strings.NewReader(strings.Join(lines, "\n")))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for problem == nil {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			problem = problemAt(bad.StartLine, `a quotation mark is unclosed or out of place: within a cell, write "" and put quotes round the cell`)
			break
		}
		number, _ := reader.FieldPos(0)
		problem = t.add(newRow(number, lines[number-1], cells))
	}
	t.findHeader()
	return t, problem
}
