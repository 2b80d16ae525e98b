package roster

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"warren/games"
)

const (
	// exactDigits is how many digits of a number a spreadsheet keeps.
	exactDigits = 15

	zipSignature = "PK\x03\x04"
	// oleSignature begins an .xls file, and a workbook that has a password.
	oleSignature = "\xd0\xcf\x11\xe0"
)

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipSignature)) || bytes.HasPrefix(data, []byte(oleSignature))
}

func notAWorkbook() *games.Problem {
	return problemAt(1, "this is a workbook that is damaged, has a password or is not .xlsx: "+saveAs)
}

// A workbook is an open .xlsx file.
type workbook struct {
	file *excelize.File
	// texts holds the file's shared strings, which are the values of its cells of text.
	texts map[string]bool
	// cells and bytes count what has been read.
	cells, bytes int
}

// A sheet is a table with its name.
type sheet struct {
	name string
	*table
}

// readWorkbook reads the roster in an .xlsx file.
func readWorkbook(f games.File) (_ Roster, problem *games.Problem) {
	defer func() {
		if recover() != nil { // a damaged file must not stop the server, whatever the library makes of it
			problem = notAWorkbook()
		}
	}()
	if !bytes.HasPrefix(f.Data, []byte(zipSignature)) {
		return Roster{}, notAWorkbook()
	}
	if problem := checkLimits(f.Data); problem != nil {
		return Roster{}, problem
	}
	// With equal limits, excelize writes no temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(f.Data), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil {
		return Roster{}, notAWorkbook()
	}
	defer file.Close()
	w := workbook{file: file, texts: map[string]bool{}}
	sheets, problem := w.readSheets()
	if problem != nil {
		return Roster{}, problem
	}
	return chooseSheet(sheets)
}

// readSheets reads the sheets that are neither hidden nor empty.
func (w *workbook) readSheets() (sheets []sheet, _ *games.Problem) {
	names := w.file.GetSheetList()
	if len(names) == 0 {
		return nil, notAWorkbook()
	}
	if problem := w.readTexts(); problem != nil {
		return nil, problem
	}
	for _, name := range names {
		if visible, _ := w.file.GetSheetVisible(name); !visible {
			continue
		}
		t, problem := w.readSheet(name)
		if problem != nil {
			return nil, problem
		}
		if len(t.rows) > 0 {
			t.findHeader()
			sheets = append(sheets, sheet{name, t})
		}
	}
	return sheets, nil
}

// readTexts fills w.texts. It refuses a workbook whose cells could repeat a long string so often
// that one row would fill the memory, since excelize copies the string for each cell.
func (w *workbook) readTexts() *games.Problem {
	var shared struct {
		Items []struct {
			Text string `xml:"t"`
			XML  string `xml:",innerxml"`
		} `xml:"si"`
	}
	tags, longest := 0, 0
	for name, part := range w.file.Pkg.Range {
		data, _ := part.([]byte)
		if name != "xl/sharedStrings.xml" {
			tags += bytes.Count(data, []byte("<"))
		} else if xml.Unmarshal(data, &shared) != nil {
			return notAWorkbook()
		}
	}
	for _, item := range shared.Items {
		w.texts[item.Text], longest = true, max(longest, len(item.XML))
	}
	const tagsInCell, maxCopied = 4, 256 << 20
	if longest > maxCopied/(tags/tagsInCell+1) {
		return workbookTooLarge()
	}
	return nil
}

// readSheet reads each row twice, to have its cells both as they are shown and as they are stored.
func (w *workbook) readSheet(name string) (*table, *games.Problem) {
	shown, err := w.file.Rows(name)
	stored, storedErr := w.file.Rows(name)
	if errors.Join(err, storedErr) != nil {
		return nil, notAWorkbook()
	}
	t := &table{}
	for line := 1; shown.Next() && stored.Next(); line++ {
		hidden := shown.GetRowOpts().Hidden
		cells, err := shown.Columns()
		values, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		if errors.Join(err, storedErr) != nil {
			return nil, notAWorkbook()
		}
		for i := range min(len(cells), len(values)) {
			cells[i] = w.cellText(cells[i], values[i])
		}
		text := strings.Join(cells, ",")
		if w.cells, w.bytes = w.cells+max(len(cells), len(values)), w.bytes+len(text); w.cells > maxCells || w.bytes > maxUnzipped {
			return nil, workbookTooLarge()
		}
		r := newRow(line, text, cells)
		r.hidden = hidden
		if problem := t.add(r); problem != nil {
			return nil, problem
		}
	}
	if errors.Join(shown.Close(), stored.Close()) != nil {
		return nil, notAWorkbook()
	}
	return t, nil
}

// cellText returns a cell as it is shown, which keeps the zeros of an ID in a format such as 00000.
// A whole number that is shown as 1,234 or 1.2E+11 gives its digits instead. One that is too long
// for a spreadsheet to have kept exactly is given with an exponent, as it would be in CSV.
func (w *workbook) cellText(shown, stored string) string {
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || w.texts[stored] || number != math.Trunc(number) || math.IsInf(number, 0) {
		return shown
	}
	digits := strconv.FormatFloat(number, 'f', 0, 64)
	switch {
	case len(digits) > exactDigits && (shown != stored || strings.HasSuffix(stored, "0") || roundedID.MatchString(stored)):
		return strconv.FormatFloat(number, 'E', 5, 64)
	case roundedID.MatchString(shown), SameID(shown, digits) && strings.Trim(shown, "0123456789") != "":
		return digits
	}
	return shown
}

// chooseSheet reads the sheet that lists the students. If several sheets have a heading for names,
// they must list the same students.
func chooseSheet(sheets []sheet) (Roster, *games.Problem) {
	switch len(sheets) {
	case 0:
		return Roster{}, problemAt(1, "there are no students in this file")
	case 1:
		return sheets[0].roster()
	}
	lists := slices.DeleteFunc(slices.Clone(sheets), func(s sheet) bool { return s.header == nil || len(s.rows) == 0 })
	if len(lists) == 0 {
		return Roster{}, problemAt(1, `none of the sheets has students below a heading such as "Name": add one to the sheet that lists them`)
	}
	// The sheet that says most about the students is the one to read.
	slices.SortStableFunc(lists, func(a, b sheet) int { return b.columns.count() - a.columns.count() })
	chosen := lists[0]
	r, problem := chosen.roster()
	for _, other := range lists[1:] {
		if its, _ := other.roster(); problem != nil || !slices.Equal(its.names(), r.names()) {
			return Roster{}, problemAt(other.headerLine, fmt.Sprintf("the sheets %s and %s both list people: hide or delete all but the one to import",
				quote(chosen.name), quote(other.name)))
		}
	}
	if problem != nil {
		problem.Cause = "in the sheet " + quote(chosen.name) + ", " + problem.Cause
		return Roster{}, problem
	}
	for _, s := range sheets {
		if s != chosen {
			r.SkippedRows = append(r.SkippedRows, SkippedRow{Line: 1, Text: "the sheet " + quote(s.name), Why: "only " + quote(chosen.name) + " was read"})
		}
	}
	return r, nil
}
