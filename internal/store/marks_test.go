package store_test

import (
	"database/sql"
	"slices"
	"testing"
	"time"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

// wantCountsAgree compares attempt_counts with a count of the games themselves, which must come to total.
func wantCountsAgree(t *testing.T, db *sql.DB, total int) {
	t.Helper()
	const key = `player_id || ' ' || level_name || CASE WHEN bot THEN ' bot ' ELSE ' person ' END`
	const counted = ` FROM games WHERE NOT unranked AND NOT as_guest `
	got := queryColumn(t, db, `SELECT `+key+` || level_hash || ': ' || attempts FROM attempt_counts`)
	want := slices.Concat(
		queryColumn(t, db, `SELECT `+key+` || ': ' || COUNT(*)`+counted+`GROUP BY player_id, level_name, bot`),
		queryColumn(t, db, `SELECT `+key+` || level_hash || ': ' || COUNT(*)`+counted+`GROUP BY player_id, level_name, bot, level_hash`))
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the counts are %q, but the games make %q", got, want)
	}
	if games := len(queryColumn(t, db, `SELECT id`+counted)); games != total {
		t.Errorf("%d games count, want %d", games, total)
	}
}

func TestAttemptCountsAgreeWithTheGames(t *testing.T) {
	db, ctx := storetest.New(t), t.Context()
	s, direct := openWithPlayers(t, db, "ann", "bo"), db.Connect(t)
	game := func(id, player, moves string) store.Game { return playGame(t, id, player, moves, time.Second) }
	bot, guest, unranked, renamed := game("bot", "ann", "e"), game("guest", "ann", "eee"), game("unranked", "ann", "eee"), game("renamed", "ann", "e")
	bot.Bot, guest.AsGuest, unranked.Unranked, renamed.Entry.Name = true, true, true, "other"
	edited := gameOnLevel(t, "edited", "ann", 9)
	all := []store.Game{game("a", "ann", "e"), game("b", "bo", "eee"), bot, guest, unranked, renamed, edited}
	check(t, s.Save(ctx, all...))
	wantCountsAgree(t, direct, 5)

	// A game counts once, whether it is saved again in the same, a later or an earlier state.
	check(t, s.Save(ctx, all...))
	check(t, s.Save(ctx, game("a", "ann", "ee"), game("a", "ann", "e"), game("a", "ann", "eee"), game("a", "ann", "ee")))
	wantCountsAgree(t, direct, 5)
	for hash, want := range map[string]int{"": 2, edited.Entry.Hash: 1, "no such hash": 0} {
		if got, err := s.Attempts(ctx, store.Assignment{Name: edited.Entry.Name}, "ann", hash); err != nil || got != want {
			t.Errorf("Ann has %d attempts on %q, want %d; error %v", got, hash, want, err)
		}
	}

	// A save that fails counts none of its games.
	if s.Save(ctx, game("c", "bo", "e"), game("b", "bo", "eweee")) == nil {
		t.Error("a second ending of a game was saved")
	}
	wantCountsAgree(t, direct, 5)

	check(t, s.DeletePlayer(ctx, "ann"))
	check(t, s.Save(ctx, game("late", "ann", "e")))
	wantCountsAgree(t, direct, 1)
}

func TestMigratingFromFormat4CountsTheGames(t *testing.T) {
	db := releasedDatabase(t)
	direct := db.Connect(t)
	level := manhuntLevel(t)
	db.Exec(t, `INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created) VALUES ('ann', 'ann', 'ann', 'ann', '', 0), ('bo', 'bo', 'bo', 'bo', '', 0)`)
	db.Exec(t, `INSERT INTO levels VALUES ($1, $2), ('older', $2)`, level.Hash, string(level.Stored()))
	db.Exec(t, `
		INSERT INTO games (id, player_id, level_hash, level_name, bot, unranked, status, mode, fog, moves, points, millis, journal, started, updated)
		SELECT *, 'solo', FALSE, 1, 0, 1, 'e1 ', 0, 0 FROM (VALUES
			('a', 'ann', $1, 'chase', FALSE, FALSE, 'playing'),
			('b', 'ann', $1, 'chase', FALSE, FALSE, 'left'),
			('c', 'ann', 'older', 'chase', FALSE, FALSE, 'left'),
			('d', 'ann', $1, 'other', FALSE, FALSE, 'left'),
			('e', 'ann', $1, 'chase', TRUE, FALSE, 'left'),
			('f', 'ann', $1, 'chase', FALSE, TRUE, 'left'),
			('g', 'bo', $1, 'chase', FALSE, FALSE, 'left')) AS old`, level.Hash)

	s := db.Open(t)
	wantCountsAgree(t, direct, 6)
	// Finishing a game from before the migration does not count it again.
	check(t, s.Save(t.Context(), playGame(t, "a", "ann", "eee", time.Second), playGame(t, "new", "ann", "e", time.Second)))
	wantCountsAgree(t, direct, 7)
}
