package school

import (
	"cmp"
	"regexp"
	"slices"
)

// canvasExport gives the file that Canvas's gradebook imports. Canvas looks for a student by each
// of ID, SIS User ID, SIS Login ID and name in turn, and asks the teacher about any that it cannot find.
func canvasExport(book MarkBook) (Export, error) {
	first := []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}
	possible := []string{"Points Possible", "", "", "", ""}
	assignments := slices.Clone(book.Assignments)
	for i, a := range assignments {
		assignments[i].Task, assignments[i].Level = canvasTitle(a.Task), canvasTitle(a.Level)
		possible = append(possible, numberCell(a.Points))
	}
	rows := [][]string{textCells(headerWithTasks(first, assignments)...), possible}
	for _, student := range book.Rows {
		// ID is Canvas's own number. A school's number there could be that of another student.
		sisUserID := student.SISUserID
		if student.PlatformID == "" {
			sisUserID = cmp.Or(sisUserID, student.StudentID)
		}
		row := textCells(student.gradebookName(), student.PlatformID, sisUserID, cmp.Or(student.SISLoginID, student.Email), student.Section)
		rows = append(rows, append(row, student.pointsCells(excusedCell, "")...))
	}
	return csvExport(rows, noteAbout(book.Rows, "These students came from no Canvas roster, so Canvas may ask you who they are",
		func(r MarkRow) bool { return r.PlatformID+r.SISUserID+r.SISLoginID == "" })...)
}

var (
	// canvasTotal matches the headings that Canvas takes for its own totals, and ignores.
	canvasTotal = regexp.MustCompile(`(Current|Final|Override) (Score|Points|Grade)`)
	// canvasNumber matches what Canvas takes for its own number for an assignment.
	canvasNumber = regexp.MustCompile(`\s\((\d+)\)$`)
)

// canvasTitle respells a name that Canvas would not read as the title of an assignment.
func canvasTitle(name string) string {
	return canvasNumber.ReplaceAllString(canvasTotal.ReplaceAllString(name, "$1-$2"), " [$1]")
}
