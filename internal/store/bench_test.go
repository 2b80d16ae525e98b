package store_test

import (
	"fmt"
	"testing"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

const benchLevels = 20

// fillStore opens a store whose games are spread evenly over the players and levels. One
// game in seven is unfinished. It also returns the ID and pass of the player Ann.
func fillStore(b *testing.B, games, players int) (s *store.Store, id, pass string) {
	b.Helper()
	db := storetest.New(b)
	s = db.Open(b)
	who, pass, err := account.New(s, presence.NewRegistry(nil, nil)).Register(b.Context(), "Ann", "")
	check(b, err)
	const count = `WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1) `
	db.Exec(b, count+`INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created)
		SELECT 'p' || i, 'p' || i, 'p' || i, 'p' || i, '', 0 FROM n WHERE i > 0`, players)
	db.Exec(b, count+`INSERT INTO levels SELECT 'level' || i, '' FROM n`, benchLevels)
	db.Exec(b, count+`INSERT INTO games (id, player_id, level_hash, level_name, mode, fog, bot, unranked,
			status, moves, points, millis, journal, started, updated)
		SELECT 'g' || i, CASE i % $2 WHEN 0 THEN $3 ELSE 'p' || (i % $2) END,
		'level' || (i / $2 % $4), 'maze', 'solo', FALSE, FALSE, FALSE, CASE i % 7 WHEN 0 THEN 'playing' ELSE 'won' END,
		20 + i % 97, 0, 5000 + i % 9973, $5, i, i FROM n`,
		games, players, who.ID, benchLevels, "e250 s250 e250 s250 e250 s250 e250 s250 e250 s250 ")
	db.Exec(b, `INSERT INTO bests (player_id, level_hash, bot, forfeit, moves, millis, game_id, ranked_millis)
		SELECT player_id, level_hash, FALSE, 0, MIN(moves), MIN(millis), MIN(id), MIN(millis)
		FROM games WHERE status = 'won' GROUP BY player_id, level_hash`)
	// Put Ann in last place.
	db.Exec(b, `UPDATE bests SET moves = 999 WHERE player_id = $1`, who.ID)
	return s, who.ID, pass
}

func BenchmarkStoredGames(b *testing.B) {
	for _, size := range []struct{ games, players int }{{100_000, 1000}, {1_000_000, 1000}, {1_000_000, 10_000}} {
		b.Run(fmt.Sprintf("games=%d/players=%d", size.games, size.players), func(b *testing.B) {
			s, id, pass := fillStore(b, size.games, size.players)
			b.Run("scores", func(b *testing.B) {
				board := store.Scoreboard{LevelHash: "level1"}
				for b.Loop() {
					top, err := s.Scores(b.Context(), board, 20)
					check(b, err)
					own, err := s.Score(b.Context(), board, id)
					if err != nil || len(top) != 20 || own.Rank != size.players {
						b.Fatalf("%d scores, own place %v, error %v", len(top), own, err)
					}
				}
			})
			b.Run("login", func(b *testing.B) {
				accounts := account.New(s, presence.NewRegistry(nil, nil))
				for b.Loop() {
					who, err := accounts.CheckPass(b.Context(), "Ann", pass)
					check(b, err)
					_, err = s.Unfinished(b.Context(), who.ID)
					check(b, err)
				}
			})
		})
	}
}
