package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"warren/games"
	"warren/internal/text/decode"
	"warren/internal/text/styled"
)

const (
	// headerWithin is how many rows, not counting empty ones, may hold the header.
	headerWithin = 20
	// maxRows is enough to find a roster too long, or full of repeats.
	maxRows = 10 * MaxStudents
)

// A row has clean cells, with no empty ones at its end.
type row struct {
	line  int
	cells []string
	// width counts the empty cells too.
	width int
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// A table is a file as one separator splits it.
type table struct {
	separator rune
	titles    []int
	header    []string
	width     int
	columns   columns
	rows      []row
	// fault, if it has a line, is where the rows stop short.
	fault games.Problem
}

func readTable(f games.File) (*table, error) {
	if strings.HasPrefix(string(f.Data), "PK\x03\x04") {
		return nil, games.Problem{File: f.Name, Line: 1, Cause: "this is a workbook: save it as CSV UTF-8"}
	}
	lines, err := decode.Lines(f)
	if err != nil {
		return nil, err
	}
	text := strings.Join(lines, "\n")
	t := split(text, ',')
	for _, separator := range ";\t" {
		if other := split(text, separator); slices.Compare(other.fit(), t.fit()) > 0 {
			t = other
		}
	}
	if t.fault.Line == 0 && t.header == nil {
		t.fault = t.inferColumns(lines)
	}
	if t.fault.Line != 0 {
		t.fault.File = f.Name
		return nil, t.fault
	}
	return t, nil
}

// fit is greater for a likelier separator.
func (t *table) fit() []int {
	if t.header != nil {
		return []int{len(t.header), 0}
	}
	divided := 0
	for _, r := range t.rows {
		if r.width > 1 {
			divided += 2
		}
	}
	if t.separator != ',' && divided > 0 {
		divided++ // names hold commas, and no other separator
	}
	return []int{0, divided}
}

func split(text string, separator rune) *table {
	t := &table{separator: separator, columns: noColumns}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for t.fault.Line == 0 {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			t.fault = games.Problem{Line: bad.StartLine, Cause: `a quotation mark is unclosed or out of place: within a cell, write "" and put quotes round the cell`}
			break
		}
		number, _ := reader.FieldPos(0)
		if r := newRow(number, cells); len(r.cells) > 0 {
			t.rows = append(t.rows, r)
		}
		if len(t.rows) > maxRows {
			t.fault = games.Problem{Line: number, Cause: fmt.Sprintf("there are too many rows: the limit is %d students", MaxStudents)}
		}
	}
	t.findHeader()
	return t
}

func newRow(number int, cells []string) row {
	filled := 0
	for i, cell := range cells {
		if cells[i] = norm.NFC.String(styled.Clean(strings.Join(strings.Fields(cell), " "))); cells[i] != "" {
			filled = i + 1
		}
	}
	return row{number, cells[:filled], len(cells)}
}

// findHeader takes the widest row that heads a name, since a title may be "Students".
func (t *table) findHeader() {
	at, clash := 0, ""
	for i, r := range t.rows[:min(len(t.rows), headerWithin)] {
		if c, twice := columnsOf(r.cells); c.hasName() && len(r.cells) > len(t.header) && c.count() >= t.columns.count() {
			at, clash, t.header, t.width, t.columns = i, twice, r.cells, r.width, c
		}
	}
	if t.header == nil {
		return
	}
	if clash != "" {
		t.fault = games.Problem{Line: t.rows[at].line, Cause: fmt.Sprintf("two columns are headed %q: rename one", clash)}
	}
	for _, title := range t.rows[:at] {
		t.titles = append(t.titles, title.line)
	}
	t.rows = t.rows[at+1:]
}
