package moderation_test

import (
	"strings"
	"testing"

	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/moderation"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

// A lesson has a teacher, Ann who is in a class, Bo who is in none, and a guest.
type lesson struct {
	*apptest.Server
	teacher        access.Actor
	class          school.Class
	ann, bo, guest *apptest.Client
}

func newLesson(t *testing.T) lesson {
	t.Helper()
	s := apptest.New(t)
	teacher := s.NewTeacher()
	class := s.NewClass(teacher, "7b")
	return lesson{s, teacher.Actor(), class, s.Student("Ann", class), s.Student("Bo"), s.Guest()}
}

func TestATeacherSeesWhoIsConnectedAndWhatTheyPlay(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	l.ann.Walk("fork", "es")
	apptest.Equal(t, "everyone's connections", len(apptest.Must(l.Moderation.Who(ctx, l.teacher, moderation.Everyone))(t)), 4)
	if rows := apptest.Must(l.Moderation.Who(ctx, l.teacher, l.class))(t); len(rows) != 1 || rows[0].Name != "Ann" || rows[0].Level != "fork" {
		t.Errorf("the class's connections are %+v", rows)
	}

	observe := func() moderation.Observation {
		return apptest.Must(l.Moderation.Observe(ctx, l.teacher, l.ann.Actor().Identity))(t)
	}
	apptest.Equal(t, "in a game", observe(), moderation.Observation{Connected: true, Game: l.ann.Game.Record()})
	l.ann.Game.GiveUp(ctx)
	apptest.Equal(t, "after the game", observe(), moderation.Observation{Connected: true})
	l.ann.Disconnect()
	apptest.Equal(t, "after leaving", observe(), moderation.Observation{})
}

func TestAnAnnouncementReachesItsAudienceIfItIsShortEnough(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	longest := strings.Repeat("a", 300)
	_, err := l.Moderation.Announce(ctx, l.teacher, moderation.Everyone, longest+"a")
	apptest.Refused(t, err, "too long")
	apptest.Equal(t, "reached in the class", apptest.Must(l.Moderation.Announce(ctx, l.teacher, l.class, longest))(t), 1)
	apptest.Equal(t, "reached in all", apptest.Must(l.Moderation.Announce(ctx, l.teacher, moderation.Everyone, "Hello."))(t), 3)

	hello := app.Notice{Kind: app.Announced, Text: "Hello."}
	apptest.Equal(t, "Ann's notices", l.ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Announced, Text: longest}, hello})
	apptest.Equal(t, "Bo's notices", l.bo.ApplyOrders(ctx), []app.Notice{hello})
}

func TestAClassPauseAndAServerPauseAreSeparate(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	check := func(when string, ann, bo bool) {
		t.Helper()
		apptest.Equal(t, "Ann and Bo are paused "+when, []bool{l.ann.Paused(), l.bo.Paused()}, []bool{ann, bo})
	}
	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, l.class))
	check("with the class", true, false)
	apptest.Equal(t, "the remaining pauses", apptest.Must(l.Moderation.Unpause(ctx, l.teacher, l.class))(t), moderation.Pauses{})
	check("after that", false, false)

	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, moderation.Everyone))
	apptest.Equal(t, "the remaining pauses", apptest.Must(l.Moderation.Unpause(ctx, l.teacher, l.class))(t), moderation.Pauses{Server: true})
	check("with the server", true, true)
}

func TestUnpausingEveryoneEndsEveryPauseButOpensNothing(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	_, err := l.Moderation.Unpause(ctx, l.ann.Actor(), moderation.Everyone)
	apptest.Refused(t, err, access.ErrNotTeacher.Error()) // even though nothing is paused

	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, l.class))
	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, moderation.Everyone))
	apptest.Check(t, l.Moderation.SetClosed(ctx, l.teacher, true))
	apptest.Must(l.Moderation.Unpause(ctx, l.teacher, moderation.Everyone))(t)
	apptest.Equal(t, "Ann is paused", l.ann.Paused(), false)
	apptest.Refused(t, l.bo.Actor().MayPlay(), "closed")
	apptest.Check(t, l.Moderation.SetClosed(ctx, l.teacher, false))
	apptest.Check(t, l.bo.Actor().MayPlay())
}

func TestOrdersOutliveARestart(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	apptest.Check(t, l.Moderation.Pause(ctx, l.teacher, l.class))
	apptest.Check(t, l.Moderation.SetClosed(ctx, l.teacher, true))
	apptest.Must(l.Moderation.SetMuted(ctx, l.teacher, "Ann", true))(t)
	apptest.Must(l.Moderation.SetBanned(ctx, l.teacher, "Bo", true))(t)
	l.Restart()

	if ann := l.LogIn("Ann", l.ann.Pass).Actor(); !ann.Paused || !ann.Muted || ann.ShutOut {
		t.Errorf("Ann is %+v, want her paused and muted, but let in", ann)
	}
	apptest.Refused(t, l.Guest().Actor().MayPlay(), "closed")
	_, err := l.Guest().LoginByPass(ctx, "Bo", l.bo.Pass)
	apptest.Refused(t, err, "banned")
}

func TestFindFindsAConnectedGuestButNeverATeacher(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	guest := l.guest.Actor().Identity
	apptest.Equal(t, "the guest", apptest.Must(l.Moderation.Find(ctx, l.teacher, strings.ToUpper(guest.Name)))(t), guest)
	_, err := l.Moderation.Find(ctx, l.teacher, l.teacher.Name)
	apptest.Refused(t, err, "No player has the name")
}

func TestMutingAffectsOnePlayerOrGuest(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	for _, c := range []*apptest.Client{l.ann, l.guest} {
		for _, muted := range []bool{true, false} {
			apptest.Must(l.Moderation.SetMuted(ctx, l.teacher, c.Actor().Name, muted))(t)
			c.ApplyOrders(ctx)
			l.bo.ApplyOrders(ctx)
			apptest.Equal(t, c.Actor().Name+" is muted", c.Actor().Muted, muted)
			apptest.Check(t, l.bo.Actor().MaySpeak())
		}
	}
}

func TestAKickedPlayerMayComeBack(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	for _, c := range []*apptest.Client{l.ann, l.guest} {
		apptest.Must(l.Moderation.Kick(ctx, l.teacher, c.Actor().Name))(t)
		apptest.Refused(t, c.Ended(), "kicked")
	}
	apptest.Check(t, l.bo.Ended())
	_, err := l.Moderation.Kick(ctx, l.teacher, "Ann")
	apptest.Refused(t, err, "Ann is not connected")
	l.LogIn("Ann", l.ann.Pass)
}

func TestABanEndsTheConnectionAndCanBeLifted(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	apptest.Must(l.Moderation.SetBanned(ctx, l.teacher, "Ann", true))(t)
	apptest.Refused(t, l.ann.Ended(), "banned")
	for _, name := range []string{"Ann", "Bo"} {
		apptest.Must(l.Moderation.SetBanned(ctx, l.teacher, name, false))(t)
	}
	l.LogIn("Ann", l.ann.Pass)
	apptest.Check(t, l.bo.Ended())

	_, err := l.Moderation.SetBanned(ctx, l.teacher, l.guest.Actor().Name, true)
	apptest.Refused(t, err, "no name to ban")
	apptest.Check(t, l.guest.Ended())
}

func TestARenameFollowsTheRulesForNamesAndFreesTheOldOne(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	for newName, refusal := range map[string]string{"bo": "is taken", "admin": "reserved", "two words": "one word"} {
		_, _, err := l.Moderation.Rename(ctx, l.teacher, "Ann", newName)
		apptest.Refused(t, err, refusal)
	}
	before, after, err := l.Moderation.Rename(ctx, l.teacher, "ann", "Anne")
	apptest.Check(t, err)
	apptest.Equal(t, "the names", []string{before, after}, []string{"Ann", "Anne"})
	apptest.Equal(t, "her ID", l.LogIn("Anne", l.ann.Pass).Actor().ID, l.ann.Actor().ID)
	l.Student("Ann")
}

func TestAResetPassLogsIn(t *testing.T) {
	l := newLesson(t)
	who, pass, err := l.Moderation.ResetPass(t.Context(), l.teacher, "ann")
	apptest.Check(t, err)
	apptest.Equal(t, "the player", l.LogIn("Ann", pass).Actor().ID, who.ID)
}

func TestForgettingDeletesAPlayerWithTheirGames(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	won := l.ann.Win("corridor").Game
	l.ann.Walk("fork", "e") // her session saves this game after she is deleted
	apptest.Must(l.Moderation.Forget(ctx, l.teacher, "Ann"))(t)
	apptest.Refused(t, l.ann.Ended(), "deleted your name")

	for _, id := range []string{won.ID, l.ann.Game.Record().ID} {
		_, err := l.Records.Replay(ctx, l.teacher, id)
		apptest.Refused(t, err, "no replay")
	}
	apptest.Equal(t, "the scores", apptest.Must(l.bo.Scores(ctx, won.Entry, 10))(t), nil)
	apptest.Equal(t, "the class", apptest.Must(l.School.Students(ctx, l.teacher, l.class))(t), nil)
	l.Student("Ann")
}

func TestForgettingALoadTestSparesStudentsAndOtherNames(t *testing.T) {
	l, ctx := newLesson(t), t.Context()
	l.Student("loadtest-1")
	l.Student("loadtest-2", l.class)
	apptest.Equal(t, "the number deleted", apptest.Must(l.Moderation.ForgetLoadTest(ctx, l.teacher))(t), 1)
	for name, remains := range map[string]bool{"loadtest-1": false, "loadtest-2": true, "Bo": true} {
		_, err := l.Accounts.Find(ctx, l.teacher, name)
		apptest.Equal(t, name+" remains", err == nil, remains)
	}
}
