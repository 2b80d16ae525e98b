package store

import (
	"context"
	"database/sql"
	"time"
)

// The queries in this file take about the same time however many games a student has
// played. A game counts for an assignment if it was played under the assignment's name,
// by a bot or by hand as the assignment requires, and is neither unranked nor a guest's.
//
// Each takes the hash of a level. If that is not empty, only games on that level count. For
// a published level it must be the assignment's own hash.

// nameCounts returns the condition on level_name, in a query whose parameters are the player, the
// assignment's name, its Bot and the hash. A published level's name changes with its author's.
func (a Assignment) nameCounts() string {
	if a.Hash == "" {
		return `level_name = $2`
	}
	return `level_name IN (SELECT CAST($2 AS TEXT) UNION SELECT level_name FROM attempt_counts WHERE player_id = $1 AND level_hash = $4)`
}

// countAttempt adds a newly saved game to attempt_counts.
func (tx *transaction) countAttempt(g Game) error {
	if g.Unranked || g.AsGuest {
		return nil
	}
	_, err := tx.exec(`
		INSERT INTO attempt_counts (player_id, level_name, bot, level_hash, attempts) VALUES ($1, $2, $3, '', 1), ($1, $2, $3, $4, 1)
		ON CONFLICT (player_id, level_name, bot, level_hash) DO UPDATE SET attempts = attempt_counts.attempts + 1`,
		g.PlayerID, g.Entry.Name, g.Bot, g.Entry.Hash)
	return err
}

// Attempts returns the number of a student's games that count for an assignment.
func (s *Store) Attempts(ctx context.Context, a Assignment, playerID, levelHash string) (attempts int, err error) {
	err = s.readers.QueryRowContext(ctx, `
		SELECT COALESCE(SUM(attempts), 0) FROM attempt_counts WHERE player_id = $1 AND `+a.nameCounts()+` AND bot = $3 AND level_hash = $4`,
		playerID, a.Name, a.Bot, levelHash).Scan(&attempts)
	return attempts, err
}

// A Win holds the fields of a game that marking needs.
type Win struct {
	LevelHash string
	Moves     int
	Ended     time.Time
}

// selectWins repeats the condition of the indexes on wins, so that SQLite can use them.
func selectWins(a Assignment) string {
	return `
	SELECT level_hash, moves, updated FROM games
	WHERE status = 'won' AND NOT unranked AND NOT as_guest
		AND player_id = $1 AND ` + a.nameCounts() + ` AND bot = $3 AND ($4 = '' OR level_hash = $4) `
}

func scanWin(rows *sql.Rows, w *Win) error {
	var ended int64
	err := rows.Scan(&w.LevelHash, &w.Moves, &ended)
	w.Ended = time.UnixMilli(ended)
	return err
}

// BestWin returns a student's win with the fewest moves, and reports whether they have one.
func (s *Store) BestWin(ctx context.Context, a Assignment, playerID, levelHash string) (best Win, found bool, err error) {
	rows, err := s.readers.QueryContext(ctx, selectWins(a)+`ORDER BY moves, updated, id LIMIT 1`, playerID, a.Name, a.Bot, levelHash)
	wins, err := scanAll(rows, err, scanWin)
	if len(wins) == 0 {
		return Win{}, false, err
	}
	return wins[0], true, nil
}

// FirstWins returns up to limit of a student's earliest wins that are within the
// assignment's limit on moves, oldest first.
func (s *Store) FirstWins(ctx context.Context, a Assignment, playerID, levelHash string, limit int) ([]Win, error) {
	rows, err := s.readers.QueryContext(ctx, selectWins(a)+`AND ($5 = 0 OR moves <= $5) ORDER BY updated, id LIMIT $6`,
		playerID, a.Name, a.Bot, levelHash, a.MaxMoves, limit)
	return scanAll(rows, err, scanWin)
}
