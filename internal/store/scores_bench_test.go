package store_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

// A crowd says how the wins on a board are spread.
type crowd struct {
	name string
	// shortest, pasted and hidden are the percentages of players who took the fewest moves,
	// who are ranked at the pace, and whose class hides rankings.
	shortest, pasted, hidden int
}

// fillBoard opens a store in which each player has one win on manhuntLevel. The times are spread over a minute.
func fillBoard(b *testing.B, c crowd, players int) *store.Store {
	b.Helper()
	db := storetest.New(b)
	s := db.Open(b)
	db.Exec(b, `WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1)
		INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created) SELECT 'p' || i, 'p' || i, 'p' || i, 'p' || i, '', 0 FROM n`, players)
	check(b, s.AddClass(b.Context(), store.Class{ID: "c", Name: "7B", HideRankings: true}))
	db.Exec(b, `INSERT INTO students (class_id, player_id, real_name, student_id) SELECT 'c', id, '', '' FROM players ORDER BY id LIMIT $1`, players*c.hidden/100)
	random := rand.New(rand.NewPCG(1, 1))
	wins := slices.Repeat([]store.Game{playGame(b, "", "", "eee", time.Second)}, players)
	for i := range wins {
		win := &wins[i]
		win.ID, win.PlayerID, win.Updated = fmt.Sprint("g", i), fmt.Sprint("p", i), time.UnixMilli(int64(i))
		win.Moves, win.Elapsed = 20, 10*time.Second+time.Duration(random.Int64N(int64(time.Minute)))
		if random.IntN(100) >= c.shortest {
			win.Moves += 1 + random.IntN(100)
		}
		if random.IntN(100) < c.pasted {
			win.Elapsed = 0
		}
	}
	for some := range slices.Chunk(wins, 200) {
		check(b, s.Save(b.Context(), some...))
	}
	if storetest.OnPostgres() {
		db.Exec(b, `VACUUM ANALYZE`) // as PostgreSQL does by itself in time
	}
	return s
}

// BenchmarkPlaces reads the top 20 and the place of one player. Twenty players take turns, from all over the board.
func BenchmarkPlaces(b *testing.B) {
	for _, c := range []crowd{{"spread", 0, 0, 0}, {"shortest", 95, 0, 0}, {"pasted", 100, 100, 0}, {"hidden", 95, 0, 10}} {
		for _, players := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/players=%d", c.name, players), func(b *testing.B) {
				s := fillBoard(b, c, players)
				board := store.Scoreboard{LevelHash: manhuntLevel(b).Hash}
				for turn := 0; b.Loop(); turn++ {
					top, err := s.Scores(b.Context(), board, 20)
					check(b, err)
					own, err := s.Score(b.Context(), board, fmt.Sprint("p", turn%20*players/20))
					if err != nil || len(top) != 20 {
						b.Fatalf("%d scores, own place %v, error %v", len(top), own, err)
					}
				}
			})
		}
	}
}

// BenchmarkSaveBest saves wins that each improve a player's best, which is the most work that a win can be.
func BenchmarkSaveBest(b *testing.B) {
	const players = 1000
	s := fillBoard(b, crowd{shortest: 95}, players)
	win := playGame(b, "", "", "eee", time.Second)
	for i := 0; b.Loop(); i++ {
		win.ID, win.PlayerID, win.Points = fmt.Sprint("better", i), fmt.Sprint("p", i%players), 1+i/players
		check(b, s.Save(b.Context(), win))
	}
}
