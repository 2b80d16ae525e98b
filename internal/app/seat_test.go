package app_test

import (
	"slices"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/moderation"
	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/testkit/apptest"
)

// startRace seats the clients in a room that the first of them hosts, and waits for the countdown.
func startRace(t *testing.T, level string, clients ...*apptest.Client) {
	t.Helper()
	join(t, host(t, clients[0], level, room.Settings{Ranking: room.ByTime}), clients[1:]...)
	apptest.Check(t, clients[0].Seat.Start(clients[0].Context, room.Course{}))
	time.Sleep(3 * time.Second)
	for _, c := range clients {
		refresh(t, c)
	}
}

// race plays moves a second apart, and returns the result of the last.
func race(t *testing.T, c *apptest.Client, moves string) (last app.Move) {
	t.Helper()
	for _, action := range apptest.Moves(moves) {
		time.Sleep(time.Second)
		last = apptest.Must(c.Seat.Move(t.Context(), action))(t)
	}
	return last
}

// chatIn returns what people said, leaving out the room's own messages.
func chatIn(events []room.Event) (said []string) {
	for _, event := range events {
		if event.From != "" {
			said = append(said, event.From+": "+event.Text)
		}
	}
	return said
}

func TestAMutedPlayerHearsButCannotSpeak(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher, ann, bo := t.Context(), s.NewTeacher().Actor(), s.Student("Ann"), s.Student("Bo")
		join(t, host(t, ann, "corridor", room.Settings{}), bo)
		apptest.Must(s.Moderation.SetMuted(ctx, teacher, "Ann", true))(t)
		ann.ApplyOrders(ctx)
		apptest.Refused(t, ann.Seat.Say(ann.Context, "one"), access.ErrMuted.Error())
		apptest.Check(t, bo.Seat.Say(bo.Context, "two"))
		apptest.Equal(t, "Ann hears", chatIn(refresh(t, ann)), []string{"Bo: two"})

		apptest.Must(s.Moderation.SetMuted(ctx, teacher, "Ann", false))(t)
		ann.ApplyOrders(ctx)
		apptest.Check(t, ann.Seat.Say(ann.Context, "three"))
		apptest.Equal(t, "Bo hears", chatIn(refresh(t, bo)), []string{"Bo: two", "Ann: three"})
	})
}

func TestAClassWithChatOffHearsOnlyTheRoom(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher := t.Context(), s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		ann, bo := s.Student("Ann", class), s.Student("Bo")
		join(t, host(t, ann, "corridor", room.Settings{}), bo)
		apptest.Check(t, s.School.SetChat(ctx, teacher.Actor(), class, false))
		ann.ApplyOrders(ctx)

		apptest.Refused(t, ann.Seat.Say(ann.Context, "one"), access.ErrChatOff.Error())
		apptest.Check(t, bo.Seat.Say(bo.Context, "two"))
		heard := []room.Event{{Seq: 1, Text: "Ann joined."}, {Seq: 2, Text: "Bo joined."}}
		apptest.Equal(t, "Ann's new events", refresh(t, ann), heard)
		slices.Reverse(heard)
		apptest.Equal(t, "Ann's latest events", slices.Collect(ann.Seat.LatestEvents), heard)
		apptest.Equal(t, "Bo hears", chatIn(refresh(t, bo)), []string{"Bo: two"})
	})
}

func TestAWonRaceIsSavedOnceBeforeTheMoveReturns(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, ann := t.Context(), s.Student("Ann")
		startRace(t, "corridor", ann)
		apptest.Equal(t, "the first move's receipt", race(t, ann, "e").Receipt, records.Receipt{})
		seen := apptest.Must(s.Moderation.Observe(ctx, s.NewTeacher().Actor(), ann.Actor().Identity))(t)
		apptest.Equal(t, "the moves that a teacher sees", seen.Game.Moves, 1)

		saved := apptest.Must(s.Records.Replay(ctx, ann.Actor(), race(t, ann, "e").Receipt.Game.ID))(t)
		if saved.Status != games.Won || saved.Mode != attempt.Race || saved.PlayerName != "Ann" {
			t.Errorf("the saved game is %+v", saved)
		}
		apptest.Equal(t, "the receipt on leaving", ann.Seat.Leave(ctx), records.Receipt{})
		apptest.Equal(t, "the games counted", s.Metrics.Outcomes, []string{"won"})
	})
}

func TestAnUnfinishedRaceIsSavedAsLeftAndCannotBeResumed(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx := t.Context()
		ann, bo, cy, idle := s.Student("Ann"), s.Student("Bo"), s.Student("Cy"), s.Student("Di")
		startRace(t, "fork", ann, bo, cy, idle)
		for _, c := range []*apptest.Client{ann, bo, cy} {
			race(t, c, "e")
		}
		receipts := map[*apptest.Client]records.Receipt{bo: bo.Seat.Leave(ctx), cy: cy.Seat.Drop(ctx, room.LostConnection)}
		apptest.Check(t, ann.Seat.End())
		receipts[ann] = ann.Seat.SaveRace(ctx)

		for c, receipt := range receipts {
			saved := apptest.Must(s.Records.Replay(ctx, c.Actor(), receipt.Game.ID))(t)
			apptest.Equal(t, saved.PlayerName+"'s status", saved.Status, attempt.Left)
			_, err := c.Resume(ctx)
			apptest.Refused(t, err, "no unfinished game")
		}
		apptest.Equal(t, "the receipt of a player who never moved", idle.Seat.Leave(ctx), records.Receipt{})
	})
}

func TestARaceFinishedAfterRejoiningIsSavedAsWon(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann")
		startRace(t, "corridor", ann)
		race(t, ann, "e")
		ann.Disconnect()

		ann = s.LogIn("Ann", ann.Pass)
		ann.Seat = apptest.Must(ann.Rejoin(t.Context(), ann.Offers()[0].Code))(t)
		game := race(t, ann, "e").Receipt.Game
		apptest.Equal(t, "her wins", ann.Solved(t.Context()), map[string]int{game.Entry.Hash: 2})
	})
}

func TestARoomFollowsItsPlayersNameClassAndPause(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher, guest := t.Context(), s.NewTeacher(), s.Guest()
		class := s.NewClass(teacher, "7b")
		apptest.Check(t, s.School.SetRankings(ctx, teacher.Actor(), class, false))
		startRace(t, "corridor", guest)

		apptest.Must(guest.Register(ctx, "Ann"))(t)
		apptest.Must(guest.Enrol(ctx, class.Code))(t)
		refresh(t, guest)
		apptest.Equal(t, "the name in the room", guest.Seat.Snapshot.Players[0].Name, "Ann")
		apptest.Equal(t, "the ranking", guest.Seat.Snapshot.Settings.Ranking, room.Unranked)

		apptest.Check(t, s.Moderation.Pause(ctx, teacher.Actor(), class))
		guest.ApplyOrders(ctx)
		apptest.Equal(t, "a paused move must wait", race(t, guest, "e").Wait > 0, true)
		apptest.Must(s.Moderation.Unpause(ctx, teacher.Actor(), moderation.Everyone))(t)
		guest.ApplyOrders(ctx)
		apptest.Equal(t, "the winner", race(t, guest, "ee").Receipt.Owner.Name, "Ann")
	})
}

func TestClosingTheServerStopsAnOutsidersRace(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest := s.Guest()
		startRace(t, "corridor", guest)
		apptest.Check(t, s.Moderation.SetClosed(t.Context(), s.NewTeacher().Actor(), true))
		_, err := guest.Seat.Move(t.Context(), games.Move(games.East))
		apptest.Refused(t, err, access.ErrShutOut.Error())
	})
}
