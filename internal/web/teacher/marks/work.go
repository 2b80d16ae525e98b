package marks

import (
	"cmp"
	"slices"
	"time"

	"warren/internal/app/school"
	"warren/internal/web/teacher/page"
)

// This file has the page that a cell of the mark book opens, and its forms.

var workPage = parse("work")

type workView struct {
	Task task
	school.TaskWork
	Name, Player string
	// Next is the player in the mark book's next row, if there is one.
	Next string
	// Given is the points that a teacher gave, if any.
	Given     string
	DueFields dateFields
	Tone      string
}

// Time formats a time for the template.
func (workView) Time(t time.Time) string { return school.FormatTime(t) }

// findWork returns the work of the player in the request's path, on its assignment.
func (p *pages) findWork(r *page.Request) (workView, error) {
	t, err := p.findTask(r)
	if err != nil {
		return workView{}, err
	}
	work, err := p.School.WorkOn(r.Context, r.Actor, r.Class, t.Key(), r.Path("player"))
	if err != nil {
		return workView{}, err
	}
	return workView{Task: t, TaskWork: work.Tasks[0], Name: work.Student.Name, Player: work.Student.Name}, nil
}

func (p *pages) showWork(r *page.Request) error {
	view, err := p.findWork(r)
	if err != nil {
		return err
	}
	students, err := p.School.Students(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(students, func(s school.Student) bool { return s.Player == view.Player }); i >= 0 { // they may have left
		view.Name = cmp.Or(students[i].RealName, view.Player)
		if i+1 < len(students) {
			view.Next = students[i+1].Player
		}
	}
	view.Given, view.DueFields, view.Tone = givenPoints(view.Mark), fieldsOf(view.Mark.Due), tones[view.Mark.Status]
	slices.Reverse(view.Attempts)
	slices.Reverse(view.HandIns)
	return r.Show(workPage, view)
}

// chosenMark returns the form's mark as the service reads it, or else the present one if the teacher left it alone.
func chosenMark(r *page.Request, present school.Mark) string {
	switch {
	case r.Changed("excused") && r.Checked("excused"):
		return "excused"
	case r.Changed("excused") || r.Changed("mark"):
		return cmp.Or(r.Value("mark"), "auto")
	case present.Excused:
		return "excused"
	}
	return cmp.Or(givenPoints(present), "auto")
}

// givenPoints is empty unless a teacher gave the points.
func givenPoints(mark school.Mark) string {
	if !mark.Overridden {
		return ""
	}
	return school.FormatPoints(*mark.Points)
}

func (p *pages) setMark(r *page.Request) error {
	work, err := p.findWork(r)
	if err != nil {
		return err
	}
	request := school.MarkRequest{
		Task: work.Task.Key(), Player: work.Player, Mark: chosenMark(r, work.Mark), Comment: *cmp.Or(r.ChangedValue("comment"), &work.Mark.Comment),
	}
	r.Audit(request.Mark, request.Comment)
	marked, err := p.School.SetMark(r.Context, r.Actor, r.Class, request)
	if err != nil {
		return err
	}
	return r.Done(r.ClassURL("marks", work.Task.InPath(), marked.Student.Name), marked.Summary())
}

func (p *pages) extend(r *page.Request) error {
	t, err := p.findTask(r)
	if err != nil {
		return err
	}
	typed := readDate(r, "due").text()
	r.Audit(typed)
	due, err := school.ParseDue(typed, time.Local)
	if err != nil {
		return page.InField("due", err)
	}
	extension, err := p.School.Extend(r.Context, r.Actor, r.Class, t.Key(), r.Path("player"), due)
	if err != nil {
		return err
	}
	return r.Done(r.ClassURL("marks", t.InPath(), extension.Student.Name), page.WithRemarks(extension.Summary(), extension.Remarks()))
}
