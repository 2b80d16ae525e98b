package app_test

import (
	"testing"

	"warren/internal/app"
	"warren/internal/app/moderation"
	"warren/internal/testkit/apptest"
)

func TestAPlayerIsToldWheneverDifferentPausesHoldThem(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	staff := s.NewTeacher()
	teacher, p3, p5, p7 := staff.Actor(), s.NewClass(staff, "p3"), s.NewClass(staff, "p5"), s.NewClass(staff, "p7")
	ann := s.Student("Ann", p3, p5)
	expect := func(pauses string) {
		t.Helper()
		want := "Paused by the teacher. The clock has stopped. The pause is for " + pauses + "."
		apptest.Equal(t, "the notices", ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Paused, Text: want}})
		apptest.Equal(t, "the pause notice", ann.PauseNotice(), want)
	}
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, p5))
	expect("class p5")
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, p7))
	apptest.Equal(t, "the notices of another class's pause", ann.ApplyOrders(ctx), nil)
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, p3))
	expect("class p3 and class p5")
	apptest.Must(s.Moderation.Unpause(ctx, teacher, p3))(t)
	expect("class p5")
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, moderation.Everyone))
	expect("the whole server and class p5")
	apptest.Check(t, s.School.DeleteClass(ctx, teacher, p5))
	expect("the whole server")

	apptest.Must(s.Moderation.Unpause(ctx, teacher, moderation.Everyone))(t)
	apptest.Equal(t, "the notices at the end", ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Unpaused}})
	apptest.Equal(t, "the pause notice at the end", ann.PauseNotice(), "")
}
