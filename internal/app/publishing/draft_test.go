package publishing_test

import (
	"errors"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/app/publishing"
	"warren/internal/testkit/apptest"
)

func (l lesson) tryDraft(c *apptest.Client, name, file string) error {
	_, err := l.Publishing.CheckDraft(c.Context, c.Actor(), name, []byte(file))
	return err
}

func TestADraftIsCheckedButNotKept(t *testing.T) {
	inLesson(t, func(l lesson) {
		report := apptest.Must(l.Publishing.CheckDraft(l.ann.Context, l.ann.Actor(), "", []byte(first)))(l.t)
		if levels := apptest.Must(l.Publishing.List(l.ann.Actor()))(l.t); report.Shortest != 4 || len(levels) > 0 {
			l.t.Errorf("got a shortest win of %d and the levels %v, want 4 and none", report.Shortest, levels)
		}
		err := l.tryDraft(l.ann, "shed", strings.Replace(story, "north: Hall", "north: Hal", 1))
		apptest.Refused(l.t, err, "did you mean Hall?")
		if problem, _ := errors.AsType[games.Problem](err); problem.Line != 4 {
			l.t.Errorf("the mistake is put on line %d, want 4", problem.Line)
		}
		apptest.Refused(l.t, l.tryDraft(l.ann, "my shed", story), "one word")
		apptest.Refused(l.t, l.tryDraft(l.ann, "shed", strings.Repeat("x", publishing.MaxDraftBytes+1)), "only when you publish it")
		apptest.Refused(l.t, l.tryDraft(l.Guest(), "shed", story), "guest")
	})
}

func TestDraftsUseNoneOfThePlayersTries(t *testing.T) {
	inLesson(t, func(l lesson) {
		for range 100 {
			apptest.Check(l.t, l.tryDraft(l.ann, "shed", story))
		}
		l.publish(l.ann, "shed", story)
	})
}

func TestOnlyItsAuthorIsGivenALevelToChange(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.approved(story)
		for author, want := range map[*apptest.Client]string{l.ann: story, l.bo: ""} {
			got := apptest.Must(l.Publishing.OwnSource(author.Context, author.Actor(), "Shed.story"))(l.t)
			if strings.TrimSpace(got) != strings.TrimSpace(want) {
				l.t.Errorf("%s got %q, want %q", author.Actor().Name, got, want)
			}
		}
	})
}
