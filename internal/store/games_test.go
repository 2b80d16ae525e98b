package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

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

// releasedDatabase returns an empty database in format 4, which the first release wrote.
func releasedDatabase(t *testing.T) storetest.Database {
	t.Helper()
	db, dialect := storetest.New(t), goose.DialectSQLite3
	if storetest.OnPostgres() {
		dialect = goose.DialectPostgres
	}
	migrator, err := goose.NewProvider(dialect, db.Connect(t), os.DirFS("migrations"))
	check(t, err)
	_, err = migrator.UpTo(t.Context(), 4)
	check(t, err)
	return db
}

// openWithPlayers opens db and adds a player for each ID, with the ID as their name.
func openWithPlayers(tb testing.TB, db storetest.Database, ids ...string) *store.Store {
	tb.Helper()
	s := db.Open(tb)
	for _, id := range ids {
		check(tb, s.AddPlayer(tb.Context(), id, store.Name{Text: id, UpperKey: id, LowerKey: id}, "", ""))
	}
	return s
}

// manhuntLevel returns a level that is won by going east three times.
func manhuntLevel(tb testing.TB) mazes.Entry {
	tb.Helper()
	level, err := manhunt.New(games.Point{}, games.Point{Column: 3})
	check(tb, err)
	return mazes.NewEntry("chase", level)
}

// playGame returns a game of manhuntLevel after the given moves, one letter for each. Every
// move takes the time in pace.
func playGame(tb testing.TB, id, player, moves string, pace time.Duration) store.Game {
	tb.Helper()
	a := attempt.Resume(attempt.Record{ID: id, Entry: manhuntLevel(tb), Terms: attempt.Terms{Mode: attempt.Solo}})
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
	s := openWithPlayers(t, storetest.New(t), "ann")
	won := playGame(t, "g", "ann", "eee", time.Second)
	check(t, s.Save(t.Context(), won, won))
	check(t, s.Save(t.Context(), won))
	wantStored(t, s, won)
	if scores, err := s.Scores(t.Context(), store.Scoreboard{LevelHash: won.Entry.Hash}, 9); err != nil || len(scores) != 1 {
		t.Errorf("scores %v, error %v", scores, err)
	}
}

func TestAnEarlierStateNeverReplacesALaterOne(t *testing.T) {
	early := playGame(t, "g", "ann", "e", time.Second)
	stale, left := early, early
	stale.Updated = early.Updated.Add(time.Hour)
	left.Status, left.Updated = attempt.Left, early.Updated.Add(time.Second)
	type writer func(*testing.T, *store.Store, store.Game)
	writers := map[string]writer{
		"save":       func(t *testing.T, s *store.Store, g store.Game) { check(t, s.Save(t.Context(), g)) },
		"checkpoint": func(_ *testing.T, s *store.Store, g store.Game) { s.Checkpoint(g) },
	}
	for name, states := range map[string][2]store.Game{
		"won":   {playGame(t, "g", "ann", "eee", time.Second), stale},
		"moved": {playGame(t, "g", "ann", "ee", time.Second), stale},
		"left":  {left, early},
	} {
		for first, writeLater := range writers {
			for second, writeEarlier := range writers {
				t.Run(name+" "+first+" "+second, func(t *testing.T) {
					db := storetest.New(t)
					s := openWithPlayers(t, db, "ann")
					writeLater(t, s, states[0])
					writeEarlier(t, s, states[1])
					check(t, s.Close())
					wantStored(t, db.Open(t), states[0])
				})
			}
		}
	}
}

func TestCheckpointsAreSavedOnClose(t *testing.T) {
	db := storetest.New(t)
	s := openWithPlayers(t, db, "ann")
	// This index makes the checkpoint "fails" fail, which must not affect the others.
	db.Exec(t, `CREATE UNIQUE INDEX one_fails ON games (level_name)`)
	check(t, s.Save(t.Context(), playGame(t, "first", "ann", "eee", time.Second)))
	s.Checkpoint(playGame(t, "fails", "ann", "e", time.Second))
	var checkpoints []store.Game
	for i := range 20 {
		g := playGame(t, fmt.Sprint(i), "ann", "es", time.Second)
		g.Entry.Name, g.Updated = g.ID, time.UnixMilli(int64(i))
		checkpoints = append(checkpoints, g)
		s.Checkpoint(g)
	}
	check(t, s.Close())
	if s.Save(t.Context(), checkpoints[0]) == nil {
		t.Error("a closed store claims to have saved")
	}
	s = db.Open(t)
	for _, g := range checkpoints {
		wantStored(t, s, g)
	}
	if u, err := s.Unfinished(t.Context(), "ann"); err != nil || u != (store.Unfinished{ID: "19", Level: "19", Moves: 2}) {
		t.Errorf("unfinished %v, error %v", u, err)
	}
}

func TestAFailingWriteDoesNotFailItsBatch(t *testing.T) {
	s := openWithPlayers(t, storetest.New(t), "ann")
	var writers sync.WaitGroup
	for i := range 25 {
		g := playGame(t, fmt.Sprint(i), "ann", "eee", time.Second)
		writers.Go(func() {
			if err := s.Save(t.Context(), g); err != nil {
				t.Error(err)
			}
			wantStored(t, s, g)
		})
		writers.Go(func() {
			if s.AddKey(t.Context(), store.Player{ID: "nobody"}, "key") == nil {
				t.Error("a key was added for nobody")
			}
		})
	}
	writers.Wait()
}

func TestBoardsRankEachPlayersBest(t *testing.T) {
	s := openWithPlayers(t, storetest.New(t), "ann", "bo", "cy", "di")
	unranked, bot := playGame(t, "typed", "di", "eee", 0), playGame(t, "bot", "di", "eee", 0)
	unranked.Unranked, bot.Bot = true, true
	check(t, s.Save(t.Context(), unranked, bot,
		playGame(t, "unfinished", "di", "e", 0),
		playGame(t, "beaten", "ann", "sneee", time.Millisecond),
		playGame(t, "slow", "ann", "eee", time.Minute),
		playGame(t, "fast", "bo", "eee", time.Second),
		playGame(t, "worse", "bo", "eee", time.Hour),
		playGame(t, "long", "cy", "sneee", time.Millisecond)))
	board := store.Scoreboard{LevelHash: bot.Entry.Hash}
	scores, err := s.Scores(t.Context(), board, 9)
	check(t, err)
	if got, want := fmt.Sprint(scores), "[{1 bo bo 0 3 3s fast} {2 ann ann 0 3 3m0s slow} {3 cy cy 0 5 334ms long}]"; got != want {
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
	if solved, err := s.BestMoves(t.Context(), "cy"); err != nil || len(solved) != 1 || solved[board.LevelHash] != 5 {
		t.Errorf("solved %v, error %v", solved, err)
	}
}

func TestSavingASecondEndingFails(t *testing.T) {
	s := openWithPlayers(t, storetest.New(t), "ann")
	first := playGame(t, "g", "ann", "sneee", time.Second)
	check(t, errors.Join(s.Save(t.Context(), first), s.Save(t.Context(), first)))
	if s.Save(t.Context(), playGame(t, "g", "ann", "eee", time.Second)) == nil {
		t.Error("saving a second ending returned no error")
	}
	wantStored(t, s, first)
}

func TestAnUnfinishedGameIsRetriedAfterAFailedSave(t *testing.T) {
	db := storetest.New(t)
	s := openWithPlayers(t, db, "ann")
	unfinished := playGame(t, "g", "ann", "ee", time.Second)
	unfinished.Updated = time.Now()
	db.Exec(t, `ALTER TABLE games RENAME TO away`)
	if s.Save(t.Context(), unfinished) == nil {
		t.Error("saving without a games table returned no error")
	}
	db.Exec(t, `ALTER TABLE away RENAME TO games`)
	check(t, s.Close())
	wantStored(t, db.Open(t), unfinished)
}
