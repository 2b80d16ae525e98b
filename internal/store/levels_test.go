package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"warren/games"
	"warren/games/manhunt"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
	"warren/mazes"
)

// gameOnLevel returns an unfinished game on a level that has manhuntLevel's name. Each number from 0 to 499
// makes a different level.
func gameOnLevel(tb testing.TB, id, player string, number int) store.Game {
	tb.Helper()
	level, err := manhunt.New(games.Point{Row: number / 50}, games.Point{Row: number / 5 % 10, Column: 5 + number%5})
	check(tb, err)
	a := attempt.Resume(attempt.Record{ID: id, Entry: mazes.NewEntry(manhuntLevel(tb).Name, level), Terms: attempt.Terms{Mode: attempt.Solo}})
	a.Step(games.Move(games.East), time.Second)
	return store.Game{Record: a.Record(), PlayerID: player, Updated: time.UnixMilli(1000)}
}

func TestDeletingPlayersDeletesTheLevelsThatOnlyTheyUsed(t *testing.T) {
	for name, deleteAnn := range map[string]func(*testing.T, *store.Store){
		"by ID": func(t *testing.T, s *store.Store) { check(t, s.DeletePlayer(t.Context(), "ann")) },
		"by prefix": func(t *testing.T, s *store.Store) {
			_, err := s.DeletePlayersByPrefix(t.Context(), "an")
			check(t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			db, ctx := storetest.New(t), t.Context()
			s := openWithPlayers(t, db, "ann", "bo")
			annsGames := []store.Game{playGame(t, "ann-won", "ann", "eee", time.Second)}
			for number := range 250 { // more than one batch
				annsGames = append(annsGames, gameOnLevel(t, fmt.Sprint("ann", number), "ann", number))
			}
			won, unfinished := playGame(t, "bo-won", "bo", "eee", time.Second), gameOnLevel(t, "bo-unfinished", "bo", 1)
			check(t, s.Save(ctx, append(annsGames, won, unfinished)...))

			deleteAnn(t, s)
			if left := queryColumn(t, db.Connect(t), `SELECT hash FROM levels`); len(left) != 2 {
				t.Errorf("%d levels are left, want Bo's 2", len(left))
			}
			wantStored(t, s, won)
			wantStored(t, s, unfinished)

			// A mark needs the level of the student's best win.
			wins, err := s.BestAndFirstWins(ctx, store.Assignment{Name: won.Entry.Name}, "bo", "", 1)
			check(t, err)
			_, err = s.Level(ctx, wins[0].LevelHash)
			check(t, err)
		})
	}
}

func TestAGameThatIsSavedAfterItsLevelWasDeletedStoresItAgain(t *testing.T) {
	db, ctx := storetest.New(t), t.Context()
	s, game := openWithPlayers(t, db, "ann", "bo"), gameOnLevel(t, "bo", "bo", 1)
	check(t, s.Save(ctx, gameOnLevel(t, "ann", "ann", 1)))
	check(t, s.DeletePlayer(ctx, "ann"))
	check(t, s.Save(ctx, game))
	wantStored(t, s, game)
}

// A player who is deleted in the middle of a game has that game saved as their connection ends.
func TestADeletedPlayersLastSaveStoresNoLevel(t *testing.T) {
	s, ctx := openWithPlayers(t, storetest.New(t), "ann"), t.Context()
	game := gameOnLevel(t, "ann", "ann", 1)
	check(t, s.Save(ctx, game))
	check(t, s.DeletePlayer(ctx, "ann"))
	check(t, s.Save(ctx, game))
	if _, err := s.Level(ctx, game.Entry.Hash); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the level is stored though no game uses it; error %v", err)
	}
}
