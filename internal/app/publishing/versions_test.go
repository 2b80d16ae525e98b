package publishing_test

import (
	"testing"
	"time"

	"warren/internal/app/publishing"
	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/testkit/apptest"
)

func (l lesson) statusOf(c *apptest.Client) school.Status {
	l.t.Helper()
	return apptest.Must(l.School.Tasks(c.Context, c.Actor()))(l.t)[0].Mark.Status
}

func (l lesson) unpublish(name string) {
	l.t.Helper()
	apptest.Must(l.Publishing.Unpublish(l.ann.Context, l.ann.Actor(), name))(l.t)
}

func (l lesson) rename(name, newName string) {
	l.t.Helper()
	_, _, err := l.Moderation.Rename(l.teacher.Context, l.teacher.Actor(), name, newName)
	apptest.Check(l.t, err)
}

func TestOnlyGamesOnTheAssignedVersionCount(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "shed", first)
		l.ann.Win(annsShed)
		l.approved(third)
		l.Assign(l.teacher, l.class, school.AssignRequest{Level: annsShed})
		apptest.Equal(l.t, "after winning a draft", l.statusOf(l.ann), school.NotStarted)
		l.ann.Walk(annsShed, "e")
		l.ann.Game.Suspend(l.ann.Context)
		apptest.Equal(l.t, "after trying the real one", l.statusOf(l.ann), school.Tried)
		l.ann.Win(annsShed)
		l.reject(annsShed)
		apptest.Equal(l.t, "after winning it, and its rejection", l.statusOf(l.ann), school.Done)
	})
}

func TestMarksAndAssignedLevelsFollowARename(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.approved(first)
		l.bo.Win(annsShed)
		l.rename("Ann", "Anna")
		l.Assign(l.teacher, l.class, school.AssignRequest{Level: "by/Anna/shed"})
		apptest.Equal(l.t, "a win under the old name", l.statusOf(l.bo), school.Done)

		l.rename("Anna", "Annie")
		l.wantSeen(l.bo, "by/Anna/shed", true)
		apptest.Must(l.School.Unassign(l.teacher.Context, l.teacher.Actor(), l.class, "by/Anna/shed"))(l.t)
		l.wantSeen(l.bo, "by/Annie/shed", true)

		l.Assign(l.teacher, l.class, school.AssignRequest{Level: "by/Annie/shed"})
		l.rename("Annie", "Ann")
		apptest.Check(l.t, l.School.DeleteClass(l.teacher.Context, l.teacher.Actor(), l.class))
		l.wantSeen(l.bo, annsShed, true)
	})
}

func TestALookOutlastsAReview(t *testing.T) {
	for name, steps := range map[string]func(lesson){
		"played, approved and rejected": func(l lesson) {
			l.teacher.Start(annsShed)
			l.approved(first)
			l.reject(annsShed)
		},
		"played once approved": func(l lesson) {
			l.approved(first)
			l.teacher.Start(annsShed)
		},
		"played, and then rejected unseen": func(l lesson) {
			l.teacher.Start(annsShed)
			l.publish(l.ann, "shed", second)
			l.reject(annsShed)
		},
	} {
		t.Run(name, func(t *testing.T) {
			inLesson(t, func(l lesson) {
				l.publish(l.ann, "shed", first)
				steps(l)
				changed := l.publish(l.ann, "shed", second)
				apptest.Refused(l.t, l.tryToApprove(annsShed, ""), "has changed since you looked")
				apptest.Check(l.t, l.tryToApprove(annsShed, changed.Version))
				l.reject(annsShed)
				apptest.Check(l.t, l.tryToApprove(annsShed, ""))
			})
		})
	}
}

func TestLooksAtADeletedLevelArePrunedAfterAMonth(t *testing.T) {
	inLesson(t, func(l lesson) {
		lookIsKept := func() bool {
			l.publish(l.ann, "attic", first)
			l.unpublish("attic")
			id := store.PublishedID{AuthorID: l.ann.Actor().ID, Key: "shed"}
			return apptest.Must(l.Store.LastLook(l.teacher.Context, l.teacher.Actor().ID, id))(l.t) != ""
		}
		l.publish(l.ann, "shed", first)
		apptest.Must(l.Publishing.Source(l.teacher.Context, l.teacher.Actor(), annsShed))(l.t)
		l.unpublish("shed")
		apptest.Equal(l.t, "kept at first", lookIsKept(), true)
		time.Sleep(31 * 24 * time.Hour)
		apptest.Equal(l.t, "kept after a month", lookIsKept(), false)
	})
}

func TestANewFileForTheSameLevelKeepsItsState(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.approved(first)
		apptest.Equal(l.t, "once approved", l.publish(l.ann, "shed", first+"\n\n").State, publishing.Approved)
		l.reject(annsShed)
		apptest.Equal(l.t, "once rejected", l.publish(l.ann, "shed", first).State, publishing.Rejected)
	})
}

func TestDeletingALevelClosesItsRooms(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.approved(first)
		l.host(l.bo, annsShed)
		l.unpublish("shed")
		apptest.Equal(l.t, "the rooms", l.Rooms.Count(), 0)
	})
}
