package school

import (
	"errors"

	"github.com/xuri/excelize/v2"

	"warren/internal/text/styled"
)

// workbookExport gives an .xlsx file. Its first sheet is that of [pointsExport], and its second says
// what each assignment is worth. Text is stored as text, so IDs keep their zeros and nothing is a formula.
func workbookExport(book MarkBook) (Export, error) {
	header := headerWithTasks(identityHeadings(), book.Assignments)
	marks := [][]sheetCell{sheetTexts(header...)}
	for _, student := range book.Rows {
		row := sheetTexts(student.identity()...)
		for i, text := range student.pointsCells(excusedCell, "") {
			row = append(row, sheetCell{text: text, isNumber: text != "" && !student.Cells[i].Excused})
		}
		marks = append(marks, row)
	}
	worth := [][]sheetCell{sheetTexts("assignment", "level", "points possible")}
	for i, a := range book.Assignments {
		worth = append(worth, append(sheetTexts(header[len(identityHeadings())+i], a.Level), sheetCell{text: numberCell(a.Points), isNumber: true}))
	}

	file := excelize.NewFile()
	defer file.Close()
	renameErr := file.SetSheetName(file.GetSheetName(0), "Marks")
	_, addErr := file.NewSheet("Assignments")
	err := errors.Join(renameErr, addErr, writeSheet(file, "Marks", marks, len(identityHeadings())), writeSheet(file, "Assignments", worth, 2))
	if err != nil {
		return Export{}, err
	}
	data, err := file.WriteToBuffer()
	if err != nil {
		return Export{}, err
	}
	return Export{Workbook: data.Bytes()}, nil
}

type sheetCell struct {
	text     string
	isNumber bool
}

func sheetTexts(texts ...string) []sheetCell {
	cells := make([]sheetCell, len(texts))
	for i, text := range texts {
		cells[i].text = styled.Clean(text)
	}
	return cells
}

// writeSheet fills a sheet whose first columns hold text, and whose others hold marks. The header and the
// first column stay in view.
func writeSheet(file *excelize.File, sheet string, rows [][]sheetCell, textColumns int) error {
	const textFormat, minWidth, maxWidth = 49, 8, 50
	var errs []error
	for column := range rows[0] {
		style := excelize.Style{Alignment: &excelize.Alignment{Horizontal: "right"}}
		if column < textColumns {
			style = excelize.Style{NumFmt: textFormat}
		}
		body, bodyErr := file.NewStyle(&style)
		style.Font = &excelize.Font{Bold: true, Family: "Calibri", Size: 11}
		heading, headingErr := file.NewStyle(&style)
		letters, nameErr := excelize.ColumnNumberToName(column + 1)
		width, err := writeColumn(file, sheet, rows, column)
		errs = append(errs, bodyErr, headingErr, nameErr, err,
			file.SetColStyle(sheet, letters, body), file.SetCellStyle(sheet, letters+"1", letters+"1", heading),
			file.SetColWidth(sheet, letters, letters, float64(min(max(width+3, minWidth), maxWidth))))
	}
	frozen := excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}
	return errors.Join(append(errs, file.SetPanes(sheet, &frozen))...)
}

// writeColumn writes one column's cells, and returns the width of the widest.
func writeColumn(file *excelize.File, sheet string, rows [][]sheetCell, column int) (width int, _ error) {
	for i, row := range rows {
		c := row[column]
		place, err := excelize.CoordinatesToCellName(column+1, i+1)
		switch {
		case err != nil, c.text == "":
		case c.isNumber:
			err = file.SetCellDefault(sheet, place, c.text)
		default:
			err = file.SetCellStr(sheet, place, c.text)
		}
		if err != nil {
			return 0, err
		}
		width = max(width, styled.Width(c.text))
	}
	return width, nil
}
