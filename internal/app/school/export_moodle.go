package school

import (
	"cmp"
	"slices"
)

const (
	// moodleNoGrade is Moodle's cell for no grade. It refuses EX.
	moodleNoGrade = "-"
	// moodleMissing stands for an ID or an address that a student lacks. Moodle stops at it and names
	// it, whereas after an empty cell it would give the row's marks to the student in the row above.
	moodleMissing = "missing"
)

// moodleExport gives the file that Moodle's gradebook imports. The teacher tells Moodle to find the
// students by ID number or by e-mail address, and it imports nothing unless it finds them all.
func moodleExport(book MarkBook) (Export, error) {
	isUnknown := func(r MarkRow) bool { return r.StudentID == "" && r.Email == "" }
	known := slices.DeleteFunc(slices.Clone(book.Rows), isUnknown)
	noID, idNote := moodleGaps(known, "ID number", func(r MarkRow) string { return r.StudentID })
	noEmail, emailNote := moodleGaps(known, "Email address", func(r MarkRow) string { return r.Email })

	rows := [][]string{textCells(headerWithTasks([]string{"ID number", "Email address", "Full name"}, book.Assignments)...)}
	for _, student := range known {
		row := textCells(cmp.Or(student.StudentID, noID), cmp.Or(student.Email, noEmail), student.gradebookName())
		rows = append(rows, append(row, student.pointsCells(moodleNoGrade, moodleNoGrade)...))
	}
	return csvExport(rows, slices.Concat(
		noteAbout(book.Rows, "These students are left out, because Moodle needs an ID or an e-mail address", isUnknown),
		idNote, emailNote,
		noteAbout(known, "Moodle cannot import an excuse, so it will show no grade where these students are excused", func(r MarkRow) bool {
			return slices.ContainsFunc(r.Cells, func(m MarkCell) bool { return m.Excused })
		}),
	)...)
}

// moodleGaps returns what to write in the empty cells of a column by which Moodle finds students, and a note
// about them. A column that is wholly empty can stay so, since Moodle then stops at the first row.
func moodleGaps(rows []MarkRow, heading string, value func(MarkRow) string) (filler string, note []string) {
	if !slices.ContainsFunc(rows, func(r MarkRow) bool { return value(r) != "" }) {
		return "", nil
	}
	return moodleMissing, noteAbout(rows, `Moodle cannot match on "`+heading+`", because these students have none`,
		func(r MarkRow) bool { return value(r) == "" })
}
