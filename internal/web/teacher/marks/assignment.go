package marks

import (
	"fmt"

	"warren/internal/web/teacher/page"
)

var assignmentsPage, assignmentPage = parse("assignments"), parse("assignment")

func (p *pages) listAssignments(r *page.Request) error {
	assignments, err := p.School.Assignments(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	return r.Show(assignmentsPage, tasksOf(assignments))
}

func (p *pages) showAssignment(r *page.Request) error {
	t, err := p.findTask(r)
	if err != nil {
		return err
	}
	level := t.Level
	if t.IsGenerated() {
		level = sampleOf(level)
	}
	var shown preview
	if !t.Missing {
		if shown, err = p.findPreview(r, level, t.Fog); err != nil {
			return err
		}
	}
	return r.Show(assignmentPage, struct {
		Form    termsForm
		Preview preview
	}{formFor(t.Assignment), shown})
}

func (p *pages) revise(r *page.Request) error {
	t, err := p.findTask(r)
	if err != nil {
		return err
	}
	revision, err := readRevision(r, t.Assignment)
	if err != nil {
		return err
	}
	revised, err := p.School.Revise(r.Context, r.Actor, r.Class, t.Key(), revision)
	if err != nil {
		return inItsField(err)
	}
	for _, change := range revised.Changes {
		r.Audit(change.Term, change.To)
	}
	if revised.Instructions != t.Instructions {
		r.Audit("instructions:", revised.Instructions)
	}
	return r.Done(r.ClassURL("assignments"), page.WithRemarks("Saved: "+revised.Summary()+".", revised.Remarks()))
}

func (p *pages) withdraw(r *page.Request) error {
	t, err := p.findTask(r)
	if err != nil {
		return err
	}
	if !r.Confirmed() {
		again := "under the same name"
		if t.Task == "" { // these pages give every new assignment a name
			again = "over SSH, with no name,"
		}
		return r.Ask(page.Question{
			Title: "Withdraw " + t.Title() + "?", Button: "Withdraw it", Back: r.ClassURL("assignments", t.InPath()),
			Effects: []string{
				"Students will no longer see it, and its column will leave the mark book and the exports.",
				"Their games, and the marks and extensions that you gave, are kept. Assigning it again " + again + " brings them back.",
			},
		})
	}
	if _, err := p.School.Unassign(r.Context, r.Actor, r.Class, t.Key()); err != nil {
		return err
	}
	return r.Done(r.ClassURL("assignments"), fmt.Sprintf("%s is no longer assigned to %s.", t.Title(), r.Class.Name))
}
