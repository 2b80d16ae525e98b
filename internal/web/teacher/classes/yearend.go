package classes

import (
	"slices"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/safe"
	"warren/internal/web/teacher/page"
)

func (p *pages) archive(r *page.Request) error {
	if err := p.School.SetArchived(r.Context, r.Actor, r.Class, true); err != nil {
		return err
	}
	return r.Done(r.ClassURL("settings"), school.DescribeArchiving(r.Class, true).Text)
}

func (p *pages) unarchive(r *page.Request) error {
	if err := p.School.SetArchived(r.Context, r.Actor, r.Class, false); err != nil {
		return err
	}
	return r.Done(r.ClassURL("settings"), school.DescribeArchiving(r.Class, false).Text)
}

func (p *pages) delete(r *page.Request) error {
	if !r.Confirmed() {
		return p.askToDelete(r, "Delete the class "+r.Class.Name+"?", "Delete the class",
			"Its students keep their player names, passes, games and scores.")
	}
	if err := p.School.DeleteClass(r.Context, r.Actor, r.Class); err != nil {
		return err
	}
	return r.Done(r.URL(), school.DescribeDeletion(r.Class))
}

func (p *pages) forgetClass(r *page.Request) error {
	if !r.Confirmed() {
		count, err := p.Moderation.CountToForget(r.Context, r.Actor, r.Class)
		if err != nil {
			return err
		}
		return p.askToDelete(r, "Delete "+r.Class.Name+" and its students' data?", "Delete the class and its students",
			"This also deletes "+page.Count(count, "player", "players")+" whom no other class needs, with their records, games and published levels.",
			"The class's chat is deleted, with any slips, exported marks and roster that are on the server. Backups still hold their data.")
	}
	gone, err := p.Moderation.ForgetClass(r.Context, r.Actor, r.Class)
	if err != nil && gone.Players+len(gone.Files) > 0 {
		p.Log.Error("cannot finish deleting a class", "class", r.Class.Name, "cause", err)
		return safe.Errorf("Only %s were deleted. Delete the class again to finish.", gone.Counts())
	} else if err != nil {
		return err
	}
	return r.Done(r.URL(), strings.Join(gone.Sentences(r.Class), "\n"))
}

// askToDelete says what goes with any deleted class, and then what else does.
func (p *pages) askToDelete(r *page.Request, title, button string, effects ...string) error {
	if err := r.Actor.MayOwnClass(r.Class.ID, r.Class.OwnerID); err != nil {
		return err
	}
	summary, err := p.summary(r)
	if err != nil {
		return err
	}
	assignments, err := p.School.Assignments(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	contents := "This deletes its list of " + page.Count(summary.Students, "student", "students") + " and its " +
		page.Count(len(assignments), "assignment", "assignments") + ", with their marks and any handed-in programs."
	return r.Ask(page.Question{
		Title: title, Button: button, Back: r.ClassURL("settings"),
		Effects: slices.Concat([]string{contents}, effects, []string{"This cannot be undone, so first export any marks that you need."}),
	})
}
