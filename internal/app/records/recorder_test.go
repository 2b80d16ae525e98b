package records_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/moderation"
	"warren/internal/app/presence"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/testkit/apptest"
)

// resume has a client carry on with their unfinished game.
func resume(t *testing.T, c *apptest.Client) attempt.Record {
	t.Helper()
	c.Game = c.Play(apptest.Must(c.Resume(t.Context()))(t))
	c.Game.Checkpoint()
	return c.Game.Record()
}

func TestAGameIsSavedOnceBeforeItsResultIsReturned(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann := s.Student("Ann")
	receipt := ann.Win("corridor")
	apptest.Equal(t, "the receipt", receipt, records.Receipt{Game: ann.Game.Record(), Owner: ann.Actor().Identity})
	apptest.Equal(t, "the stored status", apptest.Must(s.Store.Game(ctx, receipt.Game.ID))(t).Status, games.Won)

	ann.Game.Checkpoint()
	apptest.Equal(t, "later receipts", []records.Receipt{ann.Game.Suspend(ctx), ann.Game.GiveUp(ctx)}, []records.Receipt{{}, {}})
	apptest.Equal(t, "the games counted", s.Metrics.Outcomes, []string{"won"})
	apptest.Equal(t, "the level that a teacher sees", s.Presence.Who(ctx)[0].Level, "")
}

func TestOnlyASuspendedGameThatAPersonHasMovedInCanBeResumed(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	for _, c := range []*apptest.Client{s.Student("Ann"), s.Guest()} {
		s.Metrics.Outcomes = nil
		c.Start("fork")
		apptest.Equal(t, "the receipt with no moves", c.Game.Suspend(ctx), records.Receipt{})
		c.Walk("fork", "e")
		c.Game.GiveUp(ctx)
		c.StartBot("fork")
		c.Step(apptest.Moves("e")...)
		c.Game.Suspend(ctx)
		c.Win("fork")
		apptest.Equal(t, "the games counted", s.Metrics.Outcomes, []string{"left", "unfinished", "won"})
		_, err := c.Resume(ctx)
		apptest.Refused(t, err, "no unfinished game")

		c.Walk("fork", "es")
		id := c.Game.Suspend(ctx).Game.ID
		unfinished, found := c.Unfinished(ctx)
		apptest.Equal(t, "there is an unfinished game", found, true)
		apptest.Equal(t, "the unfinished game", unfinished, records.Unfinished{ID: id, Level: "fork", Moves: 2})

		resume(t, c)
		_, found = c.Unfinished(ctx)
		apptest.Equal(t, "it is offered while it is played", found, false)
		_, err = c.Resume(ctx)
		apptest.Refused(t, err, "in a game now")
		apptest.Equal(t, "the game that is won", c.Step(apptest.Moves("nee")...).Game.ID, id)
		_, err = c.Resume(ctx)
		apptest.Refused(t, err, "no unfinished game")
	}
}

func TestAGameEndsAtTheLimitOnMoves(t *testing.T) {
	ann := apptest.New(t).Student("Ann")
	game := ann.Walk("fork", strings.Repeat("ew", apptest.MaxMoves/2)).Game
	if !ann.Game.OutOfMoves() || game.Status != attempt.Left || game.Moves != apptest.MaxMoves {
		t.Errorf("the game was saved as %q after %d moves", game.Status, game.Moves)
	}
}

func TestAGameIsResumedAfterARestartOnItsOldLevel(t *testing.T) {
	s := apptest.New(t)
	ann := s.Student("Ann")
	ann.Walk("fork", "e")
	s.WriteFile("levels/fork.txt", apptest.Exam)
	s.Restart()

	ann = s.LogIn("Ann", ann.Pass)
	resume(t, ann)
	apptest.Equal(t, "the status", ann.Step(apptest.Moves("ee")...).Game.Status, games.Won)
}

func TestResumingTakesTheGameFromAnotherConnectionWithEveryMove(t *testing.T) {
	s := apptest.New(t)
	old := s.Student("Ann")
	old.Walk("fork", "es")
	command := s.Connect(app.Client{Client: presence.Client{OneCommand: true}})
	apptest.Must(command.LoginByPass(t.Context(), "Ann", old.Pass))(t)
	apptest.Equal(t, "the moves", resume(t, command).Moves, 2)
	apptest.Refused(t, old.Ended(), "another connection")
}

func TestTheClockLeavesOutPausesAndTimeAway(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher, ann := t.Context(), s.NewTeacher().Actor(), s.Student("Ann")
		pause := func() {
			apptest.Check(t, s.Moderation.Pause(ctx, teacher, moderation.Everyone))
			time.Sleep(time.Minute)
			apptest.Must(s.Moderation.Unpause(ctx, teacher, moderation.Everyone))(t)
		}
		pause()
		ann.Start("corridor")
		time.Sleep(3 * time.Second)
		pause()
		ann.Step(apptest.Moves("e")...)
		ann.Game.Suspend(ctx)
		time.Sleep(time.Minute)
		resume(t, ann)
		time.Sleep(4 * time.Second)
		apptest.Equal(t, "the time", ann.Step(apptest.Moves("e")...).Game.Elapsed, 7*time.Second)
	})
}

func TestAGuestsGamesAreStoredOnlyWhenTheyTakeAName(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, guest := t.Context(), s.Guest()
		won := guest.Win("corridor").Game
		guest.Walk("corridor", "ewee")
		guest.Walk("fork", "e")
		storedFor := func() (names []string) {
			time.Sleep(3 * time.Second) // long enough for a checkpoint to be written
			synctest.Wait()
			for _, id := range []string{won.ID, guest.Game.Record().ID} {
				if replay, err := s.Records.Replay(ctx, guest.Actor(), id); err == nil {
					names = append(names, replay.PlayerName)
				}
			}
			return names
		}
		best := map[string]int{won.Entry.Hash: 2}
		apptest.Equal(t, "the guest's wins", guest.Solved(ctx), best)
		apptest.Equal(t, "the stored games", storedFor(), nil)

		apptest.Equal(t, "the games adopted", apptest.Must(guest.Register(ctx, "Ann"))(t).GuestGames, records.GuestGames{Count: 2, InProgress: true})
		apptest.Equal(t, "Ann's wins", guest.Solved(ctx), best)
		apptest.Equal(t, "the owners of the win and the game in progress", storedFor(), []string{"Ann", "Ann"})
	})
}

func TestOnlyAGuestsLastHundredGamesAreHeld(t *testing.T) {
	guest, ctx := apptest.New(t).Guest(), t.Context()
	guest.Win("fork")
	var last attempt.Record
	for range 100 {
		last = guest.Win("corridor").Game
	}
	apptest.Equal(t, "the games adopted", apptest.Must(guest.Register(ctx, "Ann"))(t).GuestGames.Count, 100)
	apptest.Equal(t, "the wins", guest.Solved(ctx), map[string]int{last.Entry.Hash: 2})
}

func TestAFailedSaveIsReportedAndAGuestsGamesAreTriedAgain(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	c := s.Guest()
	c.Win("corridor")
	s.Database.Exec(t, `ALTER TABLE games RENAME TO missing`)
	apptest.Equal(t, "the games adopted", apptest.Must(c.Register(ctx, "Ann"))(t).GuestGames, records.GuestGames{Count: 1, Failed: true})
	apptest.Equal(t, "the save failed", c.Win("fork").Failed, true)
	apptest.Contains(t, "the log", s.Log.String(), "cannot save a game")

	s.Database.Exec(t, `ALTER TABLE missing RENAME TO games`)
	apptest.Equal(t, "the next save failed", c.Win("fork").Failed, false)
	apptest.Equal(t, "the levels solved", len(c.Solved(ctx)), 2)
}
