package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"warren/games"
	"warren/games/manhunt"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
	"warren/mazes"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func withPlayers(tb testing.TB, db storetest.Database, ids ...string) *store.Store {
	tb.Helper()
	s := db.Open(tb)
	for _, id := range ids {
		check(tb, s.AddPlayer(tb.Context(), id, store.Name{Text: id, UpperKey: id, LowerKey: id}, "", ""))
	}
	return s
}

// chase is won by going east three times.
func chase(tb testing.TB) mazes.Entry {
	tb.Helper()
	level, err := manhunt.New(games.Point{}, games.Point{Column: 3})
	check(tb, err)
	return mazes.NewEntry("chase", level)
}

// played is the game id of chase, after moves that each took pace.
func played(tb testing.TB, id, player, moves string, pace time.Duration) store.Game {
	tb.Helper()
	a := attempt.Resume(attempt.Record{ID: id, Entry: chase(tb), Terms: attempt.Terms{Mode: attempt.Solo}})
	for i, d := range moves {
		a.Step(games.Move(games.Direction(d)), time.Duration(i+1)*pace)
	}
	return store.Game{Record: a.Record(), PlayerID: player, Updated: time.UnixMilli(1000)}
}

func wantStored(t *testing.T, s *store.Store, want store.Game) {
	t.Helper()
	got, err := s.Game(t.Context(), want.ID)
	if err != nil || got.Status != want.Status || got.Moves != want.Moves || got.Elapsed != want.Elapsed ||
		got.Terms != want.Terms || got.Entry.Hash != want.Entry.Hash || !bytes.Equal(got.Journal, want.Journal) {
		t.Errorf("stored %+v, error %v; want %+v", got, err, want)
	}
}

func TestSavingTwiceCountsOnce(t *testing.T) {
	s := withPlayers(t, storetest.New(t), "ann")
	won := played(t, "g", "ann", "eee", time.Second)
	check(t, s.Save(t.Context(), won, won))
	check(t, s.Save(t.Context(), won))
	wantStored(t, s, won)
	if scores, err := s.Scores(t.Context(), store.Board{LevelHash: won.Entry.Hash}, 9); err != nil || len(scores) != 1 {
		t.Errorf("scores %v, error %v", scores, err)
	}
}

func TestAnEarlierMomentNeverReplacesALater(t *testing.T) {
	early := played(t, "g", "ann", "e", time.Second)
	ghost, left := early, early
	ghost.Updated = early.Updated.Add(time.Hour)
	left.Status, left.Updated = attempt.Left, early.Updated.Add(time.Second)
	type writer func(*testing.T, *store.Store, store.Game)
	writers := map[string]writer{
		"save": func(t *testing.T, s *store.Store, g store.Game) { check(t, s.Save(t.Context(), g)) },
		"note": func(_ *testing.T, s *store.Store, g store.Game) { s.Checkpoint(g) },
	}
	for name, moments := range map[string][2]store.Game{
		"won":   {played(t, "g", "ann", "eee", time.Second), ghost},
		"moved": {played(t, "g", "ann", "ee", time.Second), ghost},
		"left":  {left, early},
	} {
		for first, writeLater := range writers {
			for second, writeEarlier := range writers {
				t.Run(name+" "+first+" "+second, func(t *testing.T) {
					db := storetest.New(t)
					s := withPlayers(t, db, "ann")
					writeLater(t, s, moments[0])
					writeEarlier(t, s, moments[1])
					check(t, s.Close())
					wantStored(t, db.Open(t), moments[0])
				})
			}
		}
	}
}

func TestNotesAreWrittenOnClose(t *testing.T) {
	db := storetest.New(t)
	s := withPlayers(t, db, "ann")
	db.Exec(t, `CREATE UNIQUE INDEX one_fails ON games (level_name)`)
	check(t, s.Save(t.Context(), played(t, "first", "ann", "eee", time.Second)))
	s.Checkpoint(played(t, "fails", "ann", "e", time.Second))
	var notes []store.Game
	for i := range 20 {
		g := played(t, fmt.Sprint(i), "ann", "es", time.Second)
		g.Entry.Name, g.Updated = g.ID, time.UnixMilli(int64(i))
		notes = append(notes, g)
		s.Checkpoint(g)
	}
	check(t, s.Close())
	if s.Save(t.Context(), notes[0]) == nil {
		t.Error("a closed store claims to have saved")
	}
	s = db.Open(t)
	for _, g := range notes {
		wantStored(t, s, g)
	}
	if u, err := s.Unfinished(t.Context(), "ann"); err != nil || u != (store.Unfinished{ID: "19", Level: "19", Moves: 2}) {
		t.Errorf("unfinished %v, error %v", u, err)
	}
}

func TestAFailingWriteSparesTheRestOfItsBatch(t *testing.T) {
	s := withPlayers(t, storetest.New(t), "ann")
	var writers sync.WaitGroup
	for i := range 25 {
		g := played(t, fmt.Sprint(i), "ann", "eee", time.Second)
		writers.Go(func() {
			if err := s.Save(t.Context(), g); err != nil {
				t.Error(err)
			}
			wantStored(t, s, g)
		})
		writers.Go(func() {
			if s.AddKey(t.Context(), "nobody", "key") == nil {
				t.Error("a key was added for nobody")
			}
		})
	}
	writers.Wait()
}

func TestBoardsRankEachPlayersBest(t *testing.T) {
	s := withPlayers(t, storetest.New(t), "ann", "bo", "cy", "di")
	unranked, bot := played(t, "typed", "di", "eee", 0), played(t, "bot", "di", "eee", 0)
	unranked.Unranked, bot.Bot = true, true
	check(t, s.Save(t.Context(), unranked, bot,
		played(t, "unfinished", "di", "e", 0),
		played(t, "beaten", "ann", "sneee", time.Millisecond),
		played(t, "slow", "ann", "eee", time.Minute),
		played(t, "fast", "bo", "eee", time.Second),
		played(t, "worse", "bo", "eee", time.Hour),
		played(t, "long", "cy", "sneee", time.Millisecond)))
	board := store.Board{LevelHash: bot.Entry.Hash}
	scores, err := s.Scores(t.Context(), board, 9)
	check(t, err)
	if got, want := fmt.Sprint(scores), "[{1 bo bo 0 3 3s fast} {2 ann ann 0 3 3m0s slow} {3 cy cy 0 5 5ms long}]"; got != want {
		t.Errorf("board %s, want %s", got, want)
	}
	for _, want := range scores {
		if got, err := s.Score(t.Context(), board, want.PlayerID); err != nil || got != want {
			t.Errorf("own place %v, error %v; want %v", got, err, want)
		}
	}
	if _, err := s.Score(t.Context(), board, "di"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("a player with no ranked win: %v", err)
	}
	if solved, err := s.Solved(t.Context(), "cy"); err != nil || len(solved) != 1 || solved[board.LevelHash] != 5 {
		t.Errorf("solved %v, error %v", solved, err)
	}
}

func TestOnlyOneEndingOfAGameIsCalledSaved(t *testing.T) {
	s := withPlayers(t, storetest.New(t), "ann")
	first := played(t, "g", "ann", "sneee", time.Second)
	check(t, errors.Join(s.Save(t.Context(), first), s.Save(t.Context(), first)))
	if s.Save(t.Context(), played(t, "g", "ann", "eee", time.Second)) == nil {
		t.Error("a second ending was called saved")
	}
	wantStored(t, s, first)
}

func TestAGamePutDownWhileNothingCanBeSavedIsWrittenLater(t *testing.T) {
	db := storetest.New(t)
	s := withPlayers(t, db, "ann")
	putDown := played(t, "g", "ann", "ee", time.Second)
	putDown.Updated = time.Now()
	db.Exec(t, `ALTER TABLE games RENAME TO away`)
	if s.Save(t.Context(), putDown) == nil {
		t.Error("the game was called saved")
	}
	db.Exec(t, `ALTER TABLE away RENAME TO games`)
	check(t, s.Close())
	wantStored(t, db.Open(t), putDown)
}
