package app_test

import (
	"strings"
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/moderation"
	"warren/internal/testkit/apptest"
)

func TestOrdersBecomeNoticesOnceAndInOrder(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	teacher, ann := s.NewTeacher().Actor(), s.Student("Ann")
	apptest.Must(s.Moderation.Announce(ctx, teacher, moderation.Everyone, "Hello."))(t)
	_, _, err := s.Moderation.Rename(ctx, teacher, "Ann", "Anne")
	apptest.Check(t, err)
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, moderation.Everyone))
	apptest.Equal(t, "the notices", ann.ApplyOrders(ctx), []app.Notice{
		{Kind: app.Announced, Text: "Hello."}, {Kind: app.Renamed, Text: "Anne"}, {Kind: app.Paused, Text: ann.PauseNotice()},
	})
	apptest.Equal(t, "the notices a second time", ann.ApplyOrders(ctx), nil)

	apptest.Must(s.Moderation.Unpause(ctx, teacher, moderation.Everyone))(t)
	apptest.Equal(t, "the notices after the pause", ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Unpaused}})
}

func TestARenamedPlayersBrowserStillRemembersThem(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann, token := newBrowser(s)
	apptest.Must(ann.Register(ctx, "Ann"))(t)
	_, _, err := s.Moderation.Rename(ctx, s.NewTeacher().Actor(), "Ann", "Anne")
	apptest.Check(t, err)
	ann.ApplyOrders(ctx)
	apptest.Equal(t, "the token's player", apptest.Must(s.Accounts.CheckToken(ctx, *token))(t), ann.Actor().Identity)
}

// The ban goes straight into the store, as if it were made on a node whose order was lost.
func TestAReloadEndsABannedPlayersConnection(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	teacher, ann := s.NewTeacher(), s.Student("Ann")
	apptest.Check(t, s.Store.SetBanned(ctx, ann.Actor().ID, true))
	apptest.Must(s.School.AddStudent(ctx, teacher.Actor(), s.NewClass(teacher, "7b"), "Ann"))(t)
	ann.ApplyOrders(ctx)
	apptest.Refused(t, ann.Ended(), "banned")
}

func TestAReloadThatFailsIsLoggedAndThePlayerStays(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	teacher, ann := s.NewTeacher(), s.Student("Ann")
	before := ann.Actor()
	apptest.Must(s.School.AddStudent(ctx, teacher.Actor(), s.NewClass(teacher, "7b"), "Ann"))(t)
	apptest.Check(t, s.Store.Close())
	ann.ApplyOrders(ctx)
	apptest.Check(t, ann.Ended())
	apptest.Equal(t, "the actor", ann.Actor(), before)
	apptest.Contains(t, "the log", s.Log.String(), "cannot read a player's status")
}

func TestAMutedGuestStaysMutedOnTakingAName(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	guest := s.Guest()
	apptest.Must(s.Moderation.SetMuted(ctx, s.NewTeacher().Actor(), guest.Actor().Name, true))(t)
	guest.ApplyOrders(ctx)
	apptest.Must(guest.Register(ctx, "Ann"))(t)
	apptest.Refused(t, guest.Actor().MaySpeak(), "muted")
}

func TestAGameTakesNoMoveDuringAPauseOrOnAClosedServer(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	teacher, ann := s.NewTeacher().Actor(), s.Student("Ann")
	ann.Start("corridor")
	checkRefused := func(why string) {
		t.Helper()
		ann.ApplyOrders(ctx)
		outcome, _ := ann.Game.Step(ctx, apptest.Moves("e")[0])
		apptest.Contains(t, "the outcome", outcome.Message, why)
		apptest.Equal(t, "the moves", ann.Game.Record().Moves, 0)
	}
	apptest.Check(t, s.Moderation.Pause(ctx, teacher, moderation.Everyone))
	checkRefused("Paused")
	apptest.Must(s.Moderation.Unpause(ctx, teacher, moderation.Everyone))(t)
	apptest.Check(t, s.Moderation.SetClosed(ctx, teacher, true))
	checkRefused("closed")
}

func TestOnlyTheFirstEnrolmentIsLogged(t *testing.T) {
	s := apptest.New(t)
	class := s.NewClass(s.NewTeacher(), "7b")
	s.Student("Ann", class, class)
	apptest.Equal(t, "the entries", strings.Count(s.Log.String(), `msg="player enrolled" player=Ann class=7b`), 1)
}

func TestOrdersReachAClientThatIsAway(t *testing.T) {
	s := apptest.New(t)
	teacher := s.NewTeacher()
	class := s.NewClass(teacher, "7b")
	ann := s.Student("Ann", class)
	ann.Network.Disconnect()
	apptest.Check(t, s.School.SetChat(t.Context(), teacher.Actor(), class, false))
	ann.ApplyOrders(ann.Context)
	apptest.Equal(t, "she hears chat", ann.Actor().HearsChat(), false)
}

func TestAnOrderThatCouldNotBeReadIsTriedAgain(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann")
		_, _, err := s.Moderation.Rename(t.Context(), s.NewTeacher().Actor(), "Ann", "Anne")
		apptest.Check(t, err)
		s.Database.Exec(t, `ALTER TABLE players RENAME TO hidden`)
		apptest.Equal(t, "the notices while reads fail", ann.ApplyOrders(ann.Context), nil)

		s.Database.Exec(t, `ALTER TABLE hidden RENAME TO players`)
		time.Sleep(10 * time.Second)
		apptest.Equal(t, "the notices later", ann.ApplyOrders(ann.Context), []app.Notice{{Kind: app.Renamed, Text: "Anne"}})
	})
}
