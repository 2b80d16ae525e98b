package marks

import (
	"cmp"
	"errors"

	"warren/internal/app/school"
	"warren/internal/web/teacher/page"
)

const studentsPerPage = 100

var bookPage = parse("book")

type bookView struct {
	Columns []column
	Rows    []row
	Part    page.Part[school.MarkRow]
	// Students is the size of the class.
	Students int
	Signs    []school.Sign
	// Waiting, Canvas and Moodle are the exports' notes. A download cannot show them, so the page does.
	Waiting, Canvas, Moodle []string
}

type column struct {
	task
	Solved int
}

type row struct {
	Name, Player string
	Cells        []cell
}

type cell struct {
	// Mark is the points, if there are any. Tone is the class that colours the cell.
	URL, Mark, Status, Signs, Tone string
}

var tones = map[school.Status]string{school.Done: "good", school.Late: "warning", school.Tried: "begun", school.Waiting: "begun"}

func (p *pages) showBook(r *page.Request) error {
	book, err := p.School.MarkBook(r.Context, r.Actor, r.Class, school.MarksOnly)
	if err != nil {
		return err
	}
	canvas, canvasErr := book.CanvasNotes()
	moodle, moodleErr := book.MoodleNotes()
	if err := errors.Join(canvasErr, moodleErr); err != nil {
		return err
	}
	view := bookView{
		Students: len(book.Rows), Signs: book.Signs(), Waiting: book.WaitingNote(), Canvas: canvas, Moodle: moodle,
		Part: page.PartOf(r, book.Rows, studentsPerPage, func(row school.MarkRow) string { return row.RealName + " " + row.Player + " " + row.StudentID }),
	}
	for i, t := range tasksOf(book.Assignments) {
		view.Columns = append(view.Columns, column{t, book.Solved(i)})
	}
	for _, student := range view.Part.Items {
		shown := row{Name: cmp.Or(student.RealName, student.Player), Player: student.Player}
		for i, mark := range student.Cells {
			shown.Cells = append(shown.Cells, cellOf(mark, r.ClassURL("marks", view.Columns[i].InPath(), student.Player)))
		}
		view.Rows = append(view.Rows, shown)
	}
	return r.Show(bookPage, view)
}

func cellOf(mark school.MarkCell, address string) cell {
	shown := cell{URL: address, Status: string(mark.Status), Signs: mark.Signs(), Tone: tones[mark.Status]}
	if mark.Excused {
		shown.Status, shown.Tone = "excused", ""
	} else if mark.Points != nil {
		shown.Mark = school.FormatPoints(*mark.Points)
	}
	return shown
}

// export answers with the marks in the form's "format", which is a gradebook's, or is empty for the details.
func (p *pages) export(r *page.Request) (err error) {
	var export school.Export
	if format := r.Value("format"); format == "" {
		export, err = p.School.ExportMarks(r.Context, r.Actor, r.Class)
	} else {
		r.Audit("--for", format)
		export, err = p.School.ExportGradebook(r.Context, r.Actor, r.Class, format)
	}
	if err != nil {
		return err
	}
	contentType := "text/csv; charset=utf-8"
	if export.Workbook != nil {
		contentType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	// The teacher has the file even if its copy could not be saved, which the service has logged.
	return r.Download(export.File, contentType, export.Contents())
}
