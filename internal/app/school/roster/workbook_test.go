package roster

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// A testBook is a workbook that a test is making.
type testBook struct {
	t *testing.T
	*excelize.File
}

func newBook(t *testing.T, rows ...[]any) testBook {
	return testBook{t, excelize.NewFile()}.withSheet("Sheet1", rows...)
}

func (b testBook) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b testBook) withSheet(name string, rows ...[]any) testBook {
	_, err := b.NewSheet(name)
	b.check(err)
	for i, row := range rows {
		b.check(b.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
	return b
}

func (b testBook) data() string {
	data, err := b.WriteToBuffer()
	b.check(err)
	return data.String()
}

// expect checks the start of the workbook's students, or of its error.
func (b testBook) expect(want string) Roster {
	b.t.Helper()
	r, err := read(b.data())
	if (err == nil && summary(r) != want) || (err != nil && !strings.HasPrefix(err.Error(), "r.csv:"+want)) {
		b.t.Errorf("got %s, %v, want %s", summary(r), err, want)
	}
	return r
}

func TestANumberInAWorkbookGivesAllOfAnID(t *testing.T) {
	for _, c := range []struct {
		id           any
		format, want string
	}{
		{"007", "General", "Ann Lee|007|"},
		{7, "00000", "Ann Lee|00007|"},
		{7, `"S"000`, "Ann Lee|S007|"},
		{1234567, "#,##0.00", "Ann Lee|1234567|"},
		{123456789012345, "General", "Ann Lee|123456789012345|"},
		{123456789012, "0.00E+00", "Ann Lee|123456789012|"},
		{"12345678901234560", "General", "Ann Lee|12345678901234560|"},
		{12345678901234500, "0", "4: a spreadsheet has rounded"},
	} {
		b := newBook(t, []any{"Class 7B"}, nil, []any{"Name", "ID"}, []any{"Lee, Ann", c.id, "a note"})
		style, err := b.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		b.check(err)
		b.check(b.SetCellStyle("Sheet1", "B4", "B4", style))
		b.expect(c.want)
	}
}

func TestOnlyOneSheetMayListTheStudents(t *testing.T) {
	name, ann, bo := []any{"Name"}, []any{"Ann Lee"}, []any{"Bo Tam"}
	newBook(t).expect("1: there are no students")
	newBook(t).withSheet("7B", ann, bo).expect("Ann Lee||; Bo Tam||")
	newBook(t, ann).withSheet("7C", bo).expect("1: none of the sheets")
	newBook(t, name, ann).withSheet("IDs", []any{"Name", "ID"}, []any{"Ann Lee", 7}).expect("Ann Lee|7|")
	newBook(t, []any{"Bring pens"}).withSheet("7B", name, []any{"a@example.org"}).expect(`2: in the sheet "7B", "a@example.org" does not look`)

	r := newBook(t, []any{"Bring pens"}).withSheet("7B", name, ann).expect("Ann Lee||")
	if want := []SkippedRow{{1, `the sheet "Sheet1"`, `only "7B" was read`}}; !slices.Equal(r.SkippedRows, want) {
		t.Errorf("skipped %v", r.SkippedRows)
	}

	b := newBook(t, name, ann).withSheet("7C", name, bo)
	b.expect(`1: the sheets "Sheet1" and "7C" both list people`)
	b.check(b.SetSheetVisible("7C", false))
	b.expect("Ann Lee||")
}

func TestAHiddenStudentIsInDoubt(t *testing.T) {
	b := newBook(t, []any{"Name"}, []any{"Ann Lee"}, nil, []any{"Bo Tam"})
	b.check(b.SetRowVisible("Sheet1", 4, false))
	b.expect("4: this row is hidden")
}

func TestAWorkbookHasLimits(t *testing.T) {
	wide := newBook(t)
	for row := range maxCells/excelize.MaxColumns + 1 {
		wide.check(wide.SetCellStr("Sheet1", fmt.Sprint("XFD", row+1), "x"))
	}
	wide.expect("1: the workbook is too large")

	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	part, err := archive.Create("xl/worksheets/sheet1.xml")
	wide.check(err)
	_, err = part.Write(make([]byte, maxUnzipped+1))
	wide.check(err)
	wide.check(archive.Close())
	if _, err := read(zipped.String()); err == nil || !strings.Contains(err.Error(), "16 MiB when unzipped") {
		t.Errorf("got %v", err)
	}
}

// FuzzSheet changes a sheet's XML, since a change to the zip file's own bytes only breaks its checksum.
func FuzzSheet(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>` +
		`<row r="3" hidden="0"><c r="A3" t="inlineStr"><is><t>Ann Lee</t></is></c><c r="B3" s="0"><f>1+1</f><v>1.2E+11</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		checkAnyFile(t, []byte(newBook(t, []any{"Name", "ID"}).withParts(parts{"xl/worksheets/sheet1.xml": sheetXML(rows)})))
	})
}
