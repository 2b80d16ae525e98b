package levels

import (
	"errors"
	"slices"

	"warren/games"
	"warren/internal/app/publishing"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/web/teacher/page"
)

func (p *pages) listPublished(r *page.Request) error {
	levels, err := p.Publishing.List(r.Actor)
	if err != nil {
		return err
	}
	// The service puts those that wait last, which suits a terminal. Here they come first.
	if first := slices.IndexFunc(levels, isWaiting); first > 0 {
		levels = slices.Concat(levels[first:], levels[:first])
	}
	return r.Show(studentsPage, page.PartOf(r, levels, perPage, func(l publishing.Level) string { return l.Name }))
}

func isWaiting(level publishing.Level) bool { return level.State == publishing.Waiting }

// findPublished returns the level that the request names, if it is by one of the teacher's students.
func (p *pages) findPublished(r *page.Request) (publishing.Level, error) {
	levels, err := p.Publishing.List(r.Actor)
	if err != nil {
		return publishing.Level{}, err
	}
	at := slices.IndexFunc(levels, func(l publishing.Level) bool { return l.Name == r.Value("name") })
	if at < 0 {
		return publishing.Level{}, page.NotFound("None of your students has a level with that name. It may have been deleted.")
	}
	return levels[at], nil
}

func (p *pages) review(r *page.Request) error {
	// The version is read before the lines. If the level changes in between, approving it is refused.
	level, err := p.findPublished(r)
	if err != nil {
		return err
	}
	lines, err := p.Publishing.Source(r.Context, r.Actor, level.Name)
	if err != nil {
		return err
	}
	return r.Show(reviewPage, struct {
		publishing.Level
		Lines   []string
		IsProse bool
	}{level, lines, level.Game != "" && p.Styles.Of(games.Kind(level.Game)).Layout == render.StoryLayout})
}

func (p *pages) approve(r *page.Request) error {
	r.Audit(r.Value("name"), r.Value("version"))
	level, err := p.Publishing.Approve(r.Context, r.Actor, r.Value("name"), r.Value("version"))
	if errors.Is(err, publishing.ErrOtherVersion) {
		return safe.Error("The author has changed this level since you opened it. Here is the new version.")
	} else if err != nil {
		return err
	}
	return r.Done(r.URL("levels", "students"), "Approved "+level.Name+". Everyone can play it.")
}

func (p *pages) reject(r *page.Request) error {
	r.Audit(r.Value("name"))
	level, err := p.Publishing.Reject(r.Context, r.Actor, r.Value("name"))
	if err != nil {
		return err
	}
	return r.Done(r.URL("levels", "students"), "Rejected "+level.Name+". "+level.Author+" can change it, and publish it again.")
}
