package moderation_test

import (
	"testing"

	"warren/internal/app/moderation"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

func TestUnpausingAClassReturnsThePausesThatStillHoldItsStudents(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	staff := s.NewTeacher()
	teacher, p3, p5, p7 := staff.Actor(), s.NewClass(staff, "p3"), s.NewClass(staff, "p5"), s.NewClass(staff, "p7")
	s.Student("Ann", p3, p5).Disconnect()
	s.Student("Bo", p7)
	for _, class := range []school.Class{p3, p5, p7} {
		apptest.Check(t, s.Moderation.Pause(ctx, teacher, class))
	}
	unpause := func(class school.Class) string {
		return apptest.Must(s.Moderation.Unpause(ctx, teacher, class))(t).String()
	}
	apptest.Equal(t, "what holds p3", unpause(p3), "class p5")
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, moderation.Everyone))
	apptest.Equal(t, "what holds p3 with the server paused", unpause(p3), "the whole server and class p5")
	apptest.Equal(t, "all the pauses", apptest.Must(s.Moderation.Pauses(ctx, teacher))(t).String(), "the whole server, class p5 and class p7")
	apptest.Equal(t, "what holds p5", unpause(p5), "the whole server")
	apptest.Equal(t, "what holds anyone", unpause(moderation.Everyone), "")
}

func TestWhoNamesEachConnectionsPauses(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	pausedBy := func() map[string]string {
		pauses := map[string]string{}
		for _, row := range apptest.Must(l.Moderation.Who(ctx, l.teacher, moderation.Everyone))(t) {
			if row.Named && row.Paused {
				pauses[row.Name] = row.PausedBy.String()
			}
		}
		return pauses
	}
	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, l.class))
	apptest.Equal(t, "with the class paused", pausedBy(), map[string]string{"Ann": "class 7b"})
	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, moderation.Everyone))
	apptest.Equal(t, "with the server paused too", pausedBy(), map[string]string{"Ann": "the whole server and class 7b", "Bo": "the whole server"})
}
