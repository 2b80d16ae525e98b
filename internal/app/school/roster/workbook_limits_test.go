package roster

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// parts holds the contents of a workbook's parts, by name.
type parts map[string]string

// withParts returns the workbook's data with some parts added or replaced.
func (b testBook) withParts(changes parts) string {
	original := b.data()
	old, err := zip.NewReader(strings.NewReader(original), int64(len(original)))
	b.check(err)
	var changed bytes.Buffer
	archive := zip.NewWriter(&changed)
	for _, part := range old.File {
		if _, ok := changes[part.Name]; !ok {
			b.check(archive.Copy(part))
		}
	}
	for name, content := range changes {
		part, err := archive.Create(name)
		b.check(err)
		_, err = io.WriteString(part, content)
		b.check(err)
	}
	b.check(archive.Close())
	return changed.String()
}

func sheetXML(rows string) string {
	return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
}

// numbered repeats a format, giving it each number from 1 to n.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func TestASmallWorkbookThatIsCostlyToReadIsRefused(t *testing.T) {
	const sheet, styles, book, links = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
	format := func(code string) string { return `<numFmt numFmtId="164" formatCode="` + code + `"/>` }
	manyStyles := "<styleSheet><cellXfs>" + strings.Repeat("<xf/>", maxOtherTags) + "</cellXfs></styleSheet>"
	emptyCells := sheetXML("<row>" + strings.Repeat("<c/>", 40_000) + "</row>")
	sameID := numbered(`<sheet name="S%d" r:id="rId1"/>`, maxSheets)
	for name, c := range map[string]struct {
		changes parts
		want    string
	}{
		"styles":                     {parts{styles: manyStyles}, "too many cells or styles"},
		"styles in another encoding": {parts{styles: `<?xml version="1.0" encoding="latin1"?>` + manyStyles}, "too many cells or styles"},
		"XML named like a picture":   {parts{"xl/media/a.png": manyStyles}, "too many cells or styles"},
		"empty cells":                {parts{sheet: sheetXML(strings.Repeat("<c/>", maxTags))}, "too many cells or styles"},
		"sheets with one ID":         {parts{sheet: emptyCells, book: sameID}, "too many cells or styles"},
		"sheets with one target": {parts{
			sheet: emptyCells, book: numbered(`<sheet name="S%[1]d" r:id="r%[1]d"/>`, maxSheets),
			links: numbered(`<Relationship Id="r%[1]d" Target="%[1]d/../worksheets/sheet1.xml"/>`, maxSheets),
		}, "too many cells or styles"},
		"sheets with one long part": {parts{sheet: strings.Repeat("<a/>"+strings.Repeat(" ", 1000), 1000), book: sameID}, "16 MiB when unzipped"},
		"sheets with one name":      {parts{book: numbered(`<sheet name="S" r:id="r%d"/>`, 2)}, "damaged"},
		"sheets":                    {parts{book: numbered(`<sheet name="S%d"/>`, maxSheets+1)}, "50 sheets"},
		"empty rows":                {parts{sheet: sheetXML(`<row r="1048576"/>`), book: sameID}, "10000000 rows"},
		"attributes":                {parts{sheet: sheetXML("<row" + strings.Repeat(` a=""`, 100_000) + "/>")}, "256 KiB"},
		"a long format":             {parts{styles: format(strings.Repeat("0", maxFormatLength+1))}, "255 characters"},
		"a format that repeats":     {parts{styles: format("@@@")}, "2 @ signs"},
		"formats":                   {parts{styles: strings.Repeat(format("0"), maxFormats+1)}, "1000 number formats"},
		"a format on many cells": {parts{
			styles: format(strings.Repeat("0", 250)), sheet: sheetXML(strings.Repeat(`<c s="1"/>`, 8001)),
		}, "the limit is 8000 formatted cells"},
	} {
		if _, err := read(newBook(t).withParts(c.changes)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestAFullFormattedWorkbookWithAPictureIsWithinTheLimits(t *testing.T) {
	rows := [][]any{{"Name", "ID"}}
	for i := range MaxStudents {
		rows = append(rows, []any{fmt.Sprint("Ann Lee", i), i + 1})
	}
	for i := range rows {
		for len(rows[i]) < 30 {
			rows[i] = append(rows[i], i)
		}
	}
	b := newBook(t, rows...)
	style, err := b.NewStyle(&excelize.Style{CustomNumFmt: new(`_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`)})
	b.check(err)
	b.check(b.SetCellStyle("Sheet1", "C2", "AD1001", style))
	r, err := read(b.withParts(parts{"xl/media/a.bmp": "BM" + strings.Repeat("\x00", 2*maxTokenSize)}))
	if err != nil || len(r.Students) != MaxStudents {
		t.Errorf("got %d students, %v", len(r.Students), err)
	}
}
