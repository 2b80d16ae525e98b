// Package marks has the teachers' pages for setting work and marking it: a class's assignments,
// its mark book, and each student's work.
package marks

import (
	"embed"
	"errors"
	"slices"
	"strings"
	"time"

	"warren/internal/app/school"
	"warren/internal/web/replay"
	"warren/internal/web/teacher/page"
)

var (
	//go:embed templates
	templates embed.FS
	//go:embed assets
	assets embed.FS
)

// parse reads a page's template, with the parts that these pages share.
func parse(name string) *page.Template {
	return page.Parse(templates, "templates/shared.html", "templates/"+name+".html")
}

type pages struct{ page.Options }

// Area returns the pages.
func Area(o page.Options) page.Area {
	p := &pages{o}
	replays := &replay.Pages{Records: o.Records, Styles: o.Styles, Log: o.Log}
	return page.Area{Name: "marks", Assets: assets, Routes: []page.Route{
		{Pattern: "GET /classes/{class}/assignments", Handle: p.listAssignments},
		{Pattern: "GET /classes/{class}/assignments/new/level", Handle: p.chooseLevel},
		{Pattern: "GET /classes/{class}/assignments/new/terms", Handle: p.askForTerms},
		{Pattern: "POST /classes/{class}/assignments/new/terms", Action: "assign", Handle: p.assign, Form: p.askForTerms},
		{Pattern: "GET /classes/{class}/assignments/{task}", Handle: p.showAssignment},
		{Pattern: "POST /classes/{class}/assignments/{task}", Action: "revise", Handle: p.revise, Form: p.showAssignment},
		{Pattern: "POST /classes/{class}/assignments/{task}/withdraw", Action: "unassign", Handle: p.withdraw},
		{Pattern: "GET /classes/{class}/assignments/{task}/heatmap", Action: "heatmap", Handle: p.showHeatmap},

		{Pattern: "GET /levels/try", Handle: p.try},

		{Pattern: "GET /classes/{class}/marks", Handle: p.showBook},
		{Pattern: "POST /classes/{class}/marks/export", Action: "export", Handle: p.export},
		{Pattern: "GET /classes/{class}/marks/{task}/{player}", Action: "work", Handle: p.showWork},
		{Pattern: "POST /classes/{class}/marks/{task}/{player}", Action: "mark", Handle: p.setMark, Form: p.showWork},
		{Pattern: "POST /classes/{class}/marks/{task}/{player}/extension", Action: "extend", Handle: p.extend, Form: p.showWork},
		{Pattern: "GET /classes/{class}/marks/{task}/{player}/versions/{version}", Action: "grading source", Handle: p.showHandIn},

		// The public page of a replay refuses homework, which a teacher may watch.
		{Pattern: "GET /classes/{class}/replays/{id}", Handle: func(r *page.Request) error {
			replays.ServePage(r.Writer, r.HTTP, r.Actor)
			return nil
		}},
		{Pattern: "GET /classes/{class}/replays/{id}/game.json", Handle: func(r *page.Request) error {
			replays.ServeGame(r.Writer, r.HTTP, r.Actor)
			return nil
		}},
	}}
}

// A task is an assignment as the pages show it.
type task struct{ school.Assignment }

func tasksOf(assignments []school.Assignment) []task {
	tasks := make([]task, len(assignments))
	for i, a := range assignments {
		tasks[i] = task{a}
	}
	return tasks
}

// InPath stands for the assignment in an address. It has no slash, which a proxy might unescape.
func (t task) InPath() string { return strings.ReplaceAll(t.Key(), "/", "~") }

// DueText is empty if there is no due date.
func (t task) DueText() string { return school.FormatTime(t.Due) }

// OpensLater is the opening date, if that is still to come.
func (t task) OpensLater() string {
	if t.Opens.After(time.Now()) {
		return school.FormatTime(t.Opens)
	}
	return ""
}

// HasHeatmap reports whether there is one map that everyone plays.
func (t task) HasHeatmap() bool { return !t.IsGenerated() && !t.Missing }

// PointsText is what the assignment is worth.
func (t task) PointsText() string { return school.FormatPoints(t.Points) }

// findTask returns the assignment in the request's path. The service would also take a number or a
// level, and so an old page's form might reach an assignment that it never showed.
func (p *pages) findTask(r *page.Request) (task, error) {
	assignments, err := p.School.Assignments(r.Context, r.Actor, r.Class)
	if err != nil {
		return task{}, err
	}
	i := slices.IndexFunc(assignments, func(a school.Assignment) bool { return task{a}.InPath() == r.Path("task") })
	if i < 0 {
		return task{}, page.NotFound("The class has no such assignment. It may have been withdrawn.")
	}
	return task{assignments[i]}, nil
}

// fieldOfTerm has the fields that are not named after their term.
var fieldOfTerm = map[string]string{"fresh": "count", "program": "count", "level": "rows"}

// inItsField puts a refused term in its field, if that has another name.
func inItsField(err error) error {
	if refusal, isTerm := errors.AsType[school.TermError](err); isTerm {
		return page.InField(fieldOfTerm[refusal.Term], err)
	}
	return err
}
