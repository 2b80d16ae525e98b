package roster

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"warren/games"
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
	// text is the row as the file has it, and width the number of cells before the empty ones were removed.
	text   string
	width  int
	hidden bool
}

func newRow(line int, text string, cells []string) row {
	filled := 0
	for i, cell := range cells {
		cells[i] = cleanCell(cell)
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return row{line: line, cells: cells[:filled], text: text, width: len(cells)}
}

// invisible removes the characters of no width that come with text that is pasted from a web page.
var invisible = strings.NewReplacer("\u200b", "", "\u2060", "", "\u00ad", "")

func cleanCell(cell string) string {
	words := strings.Fields(styled.Clean(strings.Join(strings.Fields(invisible.Replace(cell)), " ")))
	return norm.NFC.String(strings.Join(words, " "))
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// filled returns the cells that are not empty. There is at least one.
func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// A table is one sheet of a workbook, or a CSV file that has been split with one particular separator.
type table struct {
	separator rune // 0 for a sheet
	titles    []row
	// header is nil if there is none. keys has the key of each heading, and width is the header row's width.
	header, keys      []string
	headerLine, width int
	columns           columns
	rows              []row // the rows below the header
	// laterRows are the further parts of a Teams attendance report, which list its participants again.
	laterRows []row
	// hasOneWordNames is false if a row with only one word would be unlike the table's students.
	hasOneWordNames bool
}

// add adds a row, unless it is empty.
func (t *table) add(r row) *games.Problem {
	if len(r.cells) > 0 {
		t.rows = append(t.rows, r)
	}
	if len(t.rows) > maxRows {
		return problemAt(r.line, fmt.Sprintf("there are too many rows: the limit is %d students", MaxStudents))
	}
	return nil
}

// findHeader finds the header, and removes it and the rows above it from t.rows. The header
// is a row that has a heading for a name.
func (t *table) findHeader() {
	at := 0
	t.columns = noColumns
	for i, r := range t.rows[:min(len(t.rows), headerSearchRows)] {
		keys := headingKeys(r.cells)
		hasAddress := slices.ContainsFunc(r.cells, func(cell string) bool { return addressIn(cell) != "" })
		if c := parseHeader(keys); c.hasName() && !hasAddress && t.isBetterHeader(r, c) {
			at, t.header, t.keys, t.headerLine, t.width, t.columns = i, r.cells, keys, r.line, r.width, c
		}
	}
	if t.header != nil {
		t.titles, t.rows = t.rows[:at], t.rows[at+1:]
	}
	if slices.Contains(t.keys, "participantidupn") {
		if end := slices.IndexFunc(t.rows, func(r row) bool { return len(r.cells) == 1 }); end >= 0 {
			t.rows, t.laterRows = t.rows[:end], t.rows[end:]
		}
	}
}

// isBetterHeader reports whether a row is a better header than the one found so far. A title such as
// "Students" also looks like a header, but a row that names two kinds of column is no title, unless it
// has labels such as "Name:".
func (t *table) isBetterHeader(r row, c columns) bool {
	if t.header == nil {
		return true
	}
	couldBeTitle := t.columns.count() == 1 || strings.HasSuffix(t.header[0], ":")
	return couldBeTitle && (len(r.cells) > len(t.header) || c.count() > t.columns.count())
}

// cell returns a row's cell in the column of a kind, or "" if there is no such column.
func (t *table) cell(r row, kind int) string { return r.cell(t.columns[kind]) }

// heading returns the heading of the column of a kind, or "" if there is no such column.
func (t *table) heading(kind int) string {
	switch column := t.columns[kind]; {
	case column < 0:
		return ""
	case t.header == nil:
		return fmt.Sprint("column ", column+1)
	default:
		return t.header[column]
	}
}

func skipped(r row, why string) SkippedRow {
	return SkippedRow{Line: r.line, Text: styled.Shorten(cleanCell(r.text), maxText), Why: why}
}
