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
	// headerSearchRows is the number of non-empty rows at the top that are searched for the header.
	headerSearchRows = 20
	// maxRows limits the rows that are read. It is well above MaxStudents, because a roster
	// may list a student many times.
	maxRows = 10 * MaxStudents
)

// A row is one record of the file. Its cells are cleaned and normalised, and empty cells at
// the end are removed.
type row struct {
	line  int
	cells []string
	// width is the number of cells before the empty ones were removed.
	width int
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// A table is a file split into rows and cells with one particular separator.
type table struct {
	separator  rune
	titleLines []int    // line numbers of the rows above the header
	header     []string // nil if there is none
	width      int      // the header row's width
	columns    columns
	rows       []row // the rows below the header
	// problem is why the file cannot be read with this separator. Its Line is 0 if there is no problem.
	problem games.Problem
}

// readTable splits a file with whichever of comma, semicolon and tab fits best, and finds its columns.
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
		if other := split(text, separator); slices.Compare(other.separatorScore(), t.separatorScore()) > 0 {
			t = other
		}
	}
	if t.problem.Line == 0 && t.header == nil {
		t.problem = t.inferColumns(lines)
	}
	if t.problem.Line != 0 {
		t.problem.File = f.Name
		return nil, t.problem
	}
	return t, nil
}

// separatorScore rates how likely the table's separator is to be the right one. Compare
// scores with slices.Compare: the widest header wins, and without a header, the most rows
// that were split.
func (t *table) separatorScore() []int {
	if t.header != nil {
		return []int{len(t.header), 0}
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

func split(text string, separator rune) *table {
	t := &table{separator: separator, columns: noColumns}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for t.problem.Line == 0 {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			t.problem = games.Problem{Line: bad.StartLine, Cause: `a quotation mark is unclosed or out of place: within a cell, write "" and put quotes round the cell`}
			break
		}
		number, _ := reader.FieldPos(0)
		if r := newRow(number, cells); len(r.cells) > 0 {
			t.rows = append(t.rows, r)
		}
		if len(t.rows) > maxRows {
			t.problem = games.Problem{Line: number, Cause: fmt.Sprintf("there are too many rows: the limit is %d students", MaxStudents)}
		}
	}
	t.findHeader()
	return t
}

func newRow(number int, cells []string) row {
	filled := 0
	for i, cell := range cells {
		cells[i] = norm.NFC.String(styled.Clean(strings.Join(strings.Fields(cell), " ")))
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return row{number, cells[:filled], len(cells)}
}

// findHeader finds the header, and removes it and the rows above it from t.rows. It chooses
// the widest row that has a heading for a name, because a title such as "Students" also
// looks like one.
func (t *table) findHeader() {
	at, repeated := 0, ""
	for i, r := range t.rows[:min(len(t.rows), headerSearchRows)] {
		if c, duplicate := parseHeader(r.cells); c.hasName() && len(r.cells) > len(t.header) && c.count() >= t.columns.count() {
			at, repeated, t.header, t.width, t.columns = i, duplicate, r.cells, r.width, c
		}
	}
	if t.header == nil {
		return
	}
	if repeated != "" {
		t.problem = games.Problem{Line: t.rows[at].line, Cause: fmt.Sprintf("two columns are headed %q: rename one", repeated)}
	}
	for _, title := range t.rows[:at] {
		t.titleLines = append(t.titleLines, title.line)
	}
	t.rows = t.rows[at+1:]
}
