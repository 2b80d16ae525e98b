package store

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/games"
	"warren/games/manhunt"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantDeferred(t *testing.T, err error, want bool) {
	t.Helper()
	if err == nil || errors.Is(err, ErrDeferred) != want {
		t.Fatalf("error %v, want a failure with deferred=%t", err, want)
	}
}

func openFile(t *testing.T, path string) *Store {
	t.Helper()
	s, err := OpenSQLite(t.Context(), path, catalog.Default(), slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// openUnwritable returns a store that has the player "ann", and whose writes fail until reopen
// is called. reopen allows writes, closes the store and opens the database again.
func openUnwritable(t *testing.T) (s *Store, reopen func() *Store) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "warren.db")
	s = openFile(t, path)
	must(t, s.AddPlayer(t.Context(), "ann", Name{Text: "ann", UpperKey: "ann", LowerKey: "ann"}, "", ""))
	_, err := s.writer.Exec(`PRAGMA query_only = ON`)
	must(t, err)
	return s, func() *Store {
		_, err := s.writer.Exec(`PRAGMA query_only = OFF`)
		must(t, errors.Join(err, s.Close()))
		return openFile(t, path)
	}
}

// gameAfter returns a game after the given moves. Going east three times wins it.
func gameAfter(t *testing.T, id, player, moves string) Game {
	t.Helper()
	level, err := manhunt.New(games.Point{}, games.Point{Column: 3})
	must(t, err)
	a := attempt.Resume(attempt.Record{ID: id, Entry: catalog.NewEntry("hunt", level)})
	for _, direction := range moves {
		a.Step(games.Move(games.Direction(direction)), time.Second)
	}
	return Game{Record: a.Record(), PlayerID: player, Updated: time.Now()}
}

func TestTheFirstEndingOfADeferredGameIsSavedOnClose(t *testing.T) {
	s, reopen := openUnwritable(t)
	for _, moves := range []string{"e", "eee", "snsne"} {
		wantDeferred(t, s.Save(t.Context(), gameAfter(t, "g", "ann", moves)), true)
	}
	wantDeferred(t, s.Save(t.Context(), gameAfter(t, "g", "ann", "sneee")), false)
	if game, err := reopen().Game(t.Context(), "g"); err != nil || game.Status != games.Won || game.Moves != 3 {
		t.Errorf("saved %+v, error %v", game, err)
	}
}

func TestAGameIsNotOfferedForResumingWhileItsEndingIsDeferred(t *testing.T) {
	s := openWithAnn(t)
	game := gameAfter(t, "g", "ann", "e")
	game.Mode = attempt.Solo
	must(t, s.Save(t.Context(), game))
	_, err := s.Unfinished(t.Context(), "ann")
	must(t, err)

	givenUp := gameAfter(t, "g", "ann", "ew")
	givenUp.Status = attempt.Left
	for _, ending := range []Game{givenUp, gameAfter(t, "g", "ann", "eee")} {
		s.deferred.add(ending)
		if unfinished, err := s.Unfinished(t.Context(), "ann"); !errors.Is(err, ErrNotFound) {
			t.Errorf("%+v is offered although it was %s, error %v", unfinished, ending.Status, err)
		}
	}
}

func TestAnEarlierStateIsNotOfferedForResumingWhileALaterOneIsDeferred(t *testing.T) {
	s, reopen := openUnwritable(t)
	game := gameAfter(t, "g", "ann", "ew")
	game.Mode = attempt.Solo
	wantDeferred(t, s.Save(t.Context(), game), true)
	_, err := s.Unfinished(t.Context(), "ann")
	wantDeferred(t, err, true)
	bot := game
	bot.ID, bot.PlayerID, bot.Bot = "bot", "bob", true
	s.deferred.add(bot)
	_, err = s.Unfinished(t.Context(), "bob")
	wantDeferred(t, err, false)
	if unfinished, err := reopen().Unfinished(t.Context(), "ann"); err != nil || unfinished.Moves != 2 {
		t.Errorf("%+v is offered, error %v", unfinished, err)
	}
}

func TestADatabaseThatCannotBeWrittenIsNotTriedForEveryCheckpoint(t *testing.T) {
	const commits = 20
	s, _ := openUnwritable(t)
	queueGames(t, s, commits*maxBatch, time.Now())
	must(t, s.Close())
	if tries := s.failures.Load(); tries == 0 || tries >= commits {
		t.Errorf("the database was tried %d times", tries)
	}
}

func TestARejectedGameDoesNotHoldBackTheOthers(t *testing.T) {
	s := openWithAnn(t)
	must(t, s.Save(t.Context(), gameAfter(t, "ended", "ann", "eee")))
	rejected := gameAfter(t, "ended", "ann", "sneee")
	wantDeferred(t, s.Save(t.Context(), rejected), false)

	s.deferred.add(rejected)
	s.deferred.add(gameAfter(t, "good", "ann", "eee"))
	must(t, s.retryGames(s.deferred.list()))
	if _, err := s.Game(t.Context(), "good"); err != nil || len(s.deferred.list()) > 0 {
		t.Errorf("error %v, with %d games still waiting", err, len(s.deferred.list()))
	}
}

func TestDeferredGamesAreLimitedForEachPlayerAndInAll(t *testing.T) {
	var deferred deferredGames
	game := gameAfter(t, "", "", "eee")
	game.Journal = make([]byte, 1_000_000)
	fill := func(player string) (added int) {
		for i := range 10 {
			game.ID, game.PlayerID = fmt.Sprint(player, "/", i), player
			if deferred.add(game) {
				added++
			}
		}
		return added
	}
	total := 0
	for player := range 30 {
		added := fill(fmt.Sprint(player))
		if player < 2 && added != 4 {
			t.Errorf("player %d has %d games of 1 MB in 4 MiB", player, added)
		}
		total += added
	}
	if total != 67 {
		t.Errorf("there are %d games of 1 MB in 64 MiB", total)
	}
	deferred.remove(deferred.list())
	if added := fill("0"); added != 4 {
		t.Errorf("there is room for %d games after all were saved", added)
	}
}

func TestTheLatestDeferredSettingIsInForceAndIsSaved(t *testing.T) {
	s, reopen := openUnwritable(t)
	ctx := t.Context()
	for _, err := range []error{
		s.SetBanned(ctx, "ann", true), s.SetMuted(ctx, "ann", true), s.SetMuted(ctx, "ann", false),
		s.SetSwitch(ctx, "closed", true), s.SetSwitch(ctx, "paused", true), s.SetSwitch(ctx, "paused", false),
		s.SetSwitch(ctx, "overruled", true),
	} {
		wantDeferred(t, err, true)
	}
	s.FollowSwitch("overruled", func() bool { return false })
	checkSettings := func(s *Store) {
		t.Helper()
		if status, err := s.PlayerStatus(ctx, "ann"); err != nil || !status.Banned || status.Muted {
			t.Errorf("status %+v, error %v", status, err)
		}
		if switches, err := s.Switches(ctx); err != nil || !slices.Equal(switches, []string{"closed"}) {
			t.Errorf("switches %q, error %v", switches, err)
		}
	}
	checkSettings(s)
	checkSettings(reopen())
}

func TestAWriteAheadLogWithoutItsDatabaseIsRefusedAndKept(t *testing.T) {
	for name, hasEmptyFile := range map[string]bool{"missing": false, "empty": true} {
		path := filepath.Join(t.TempDir(), "warren.db")
		must(t, os.WriteFile(path+"-wal", []byte("the latest games"), 0o600))
		if hasEmptyFile {
			must(t, os.WriteFile(path, nil, 0o600))
		}
		if _, err := OpenSQLite(t.Context(), path, nil, slog.Default()); !errors.Is(err, ErrDamaged) || !hasWriteAheadLog(path) {
			t.Errorf("%s: error %v, and the log is kept: %t", name, err, hasWriteAheadLog(path))
		}
	}
}

func TestADatabaseWithNoneOfWarrensTablesIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "warren.db")
	db, err := openSQLite(path, writerOptions, 1)
	must(t, err)
	must(t, errors.Join(db.PingContext(t.Context()), db.Close()))
	if _, err := OpenSQLite(t.Context(), path, catalog.Default(), slog.Default()); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "none of Warren's tables") {
		t.Errorf("opening returned %v", err)
	}
}
