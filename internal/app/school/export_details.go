package school

import (
	"cmp"
	"strconv"

	"warren/internal/text/cell"
)

// detailsExport gives five columns for each assignment. Scripts rely on them.
func detailsExport(book MarkBook) (Export, error) {
	header := identityHeadings()
	for _, a := range book.Assignments {
		for _, column := range []string{"status", "best moves", "shortest", "attempts", "first solved"} {
			header = append(header, cell.Text(cmp.Or(a.Task, a.Level)+" "+column))
		}
	}
	rows := [][]string{header}
	for _, student := range book.Rows {
		row := textCells(student.identity()...)
		for _, m := range student.Cells {
			row = append(row, string(m.Status), movesCell(m.Best), movesCell(m.Shortest), strconv.Itoa(m.Attempts), FormatTime(m.Solved))
		}
		rows = append(rows, row)
	}
	return csvExport(rows)
}

func movesCell(moves int) string {
	if moves == 0 {
		return ""
	}
	return strconv.Itoa(moves)
}
