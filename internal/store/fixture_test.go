package store_test

import (
	"os"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

// openFormat1 opens a copy of a format 1 database, which every release must be able to read.
// Never regenerate the file: a new format gets a fixture of its own.
func openFormat1(t *testing.T) *store.Store {
	t.Helper()
	data, err := os.ReadFile("testdata/format1.db")
	check(t, err)
	db := storetest.NewSQLite(t)
	check(t, os.WriteFile(string(db), data, 0o600))
	if !storetest.OnPostgres() {
		return db.Open(t)
	}
	moved := storetest.NewPostgres(t)
	_, err = store.CopyToPostgres(t.Context(), string(db), string(moved))
	check(t, err)
	return moved.Open(t)
}

func TestFormat1PlayersCanLogIn(t *testing.T) {
	s := openFormat1(t)
	accounts := account.New(s, presence.NewRegistry(nil, nil))
	for name, pass := range map[string]string{"Otter": "pencil-ladder-cook-dream", "小狐": "camp-panda-silk-cap"} {
		if who, err := accounts.CheckPass(t.Context(), name, pass); err != nil || who.Name != name {
			t.Errorf("%s logs in as %v, error %v", name, who, err)
		}
	}
	who, _, err := accounts.CheckKey(t.Context(), "otter", account.Key{Fingerprint: "SHA256:fixture"})
	check(t, err)
	if u, err := s.Unfinished(t.Context(), who.ID); err != nil || u != (store.Unfinished{ID: "world-playing", Level: "kite", Moves: 2}) {
		t.Errorf("unfinished %v, error %v", u, err)
	}
}

func TestFormat1GamesReplayRankAndResume(t *testing.T) {
	s := openFormat1(t)
	replayed := func(id string, want games.Status) store.Game {
		g, err := s.Game(t.Context(), id)
		check(t, err)
		r := attempt.NewReplay(g.Record)
		if end := r.View(r.Len()); g.Status != want || end.Status != want || end.Moves != g.Moves || r.At(r.Len()) != g.Elapsed {
			t.Errorf("%s is recorded as %+v and ends as %+v", id, g, end)
		}
		return g
	}
	replayed("world-lost", games.Lost) // the one game that can be lost
	for kind, moves := range map[string]int{"maze": 6, "manhunt": 7, "world": 5} {
		won := replayed(kind+"-won", games.Won)
		replayed(kind+"-slower", games.Won)
		scores, err := s.Scores(t.Context(), store.Scoreboard{LevelHash: won.Entry.Hash}, 9)
		if err != nil || len(scores) != 2 || scores[0].Player != "Otter" || scores[0].Moves != moves || scores[1].GameID != kind+"-slower" {
			t.Errorf("%s: scores %v, error %v", kind, scores, err)
		}
		resumed := attempt.Resume(replayed(kind+"-playing", games.Playing).Record)
		for _, action := range won.Entry.Level.Solve()[2:] {
			resumed.Step(action, time.Minute)
		}
		if end := resumed.View(); end.Status != games.Won || end.Moves != moves {
			t.Errorf("%s: the resumed game ends as %+v", kind, end)
		}
	}
}
