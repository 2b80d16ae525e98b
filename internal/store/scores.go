package store

import (
	"context"
	"database/sql"
	"time"

	"warren/internal/play/attempt"
)

// A Scoreboard identifies one ranking of best wins. Each level has one for people and one for bots.
type Scoreboard struct {
	LevelHash string
	Bot       bool
	// WithHidden includes the players whose classes hide rankings.
	WithHidden bool
	// TeacherID, if it is set, includes those of them whom that teacher reaches.
	TeacherID string
}

// A Score is a player's best win on a leaderboard.
type Score struct {
	Rank             int
	PlayerID, Player string
	Points, Moves    int
	// Elapsed is the time that the win is ranked by, which may be longer than it took. See [Game.rankedTime].
	Elapsed time.Duration
	GameID  string
}

// rankedTime returns the milliseconds by which a win is ranked, and the value that orders it among
// equal wins. A person is ranked no faster than their moves would take at [attempt.ActionsPerSecond],
// rounded up; taking and dropping do not count. The wins at that pace all tie, so the earliest comes first.
//
// Both values are stored in the bests table, so a change to this rule needs a migration.
func (g Game) rankedTime() (millis, tieBreak int64) {
	atPace := (int64(g.Moves)*1000 + attempt.ActionsPerSecond - 1) / attempt.ActionsPerSecond
	if g.Bot || g.Elapsed.Milliseconds() > atPace {
		return g.Elapsed.Milliseconds(), 0
	}
	return atPace, g.Updated.UnixMilli()
}

// hiddenPlayerIDs returns the SQL that selects the players who are left off the board, and the
// arguments that it needs. They are numbered from $4.
func (board Scoreboard) hiddenPlayerIDs() (query string, args []any) {
	// With CROSS JOIN, SQLite starts from the classes, and so reads only the students of those that hide.
	const hidden = `SELECT s.player_id FROM classes c CROSS JOIN students s WHERE s.class_id = c.id AND c.hide_rankings AND NOT c.archived`
	switch {
	case board.WithHidden:
		return hidden + ` AND FALSE`, nil
	case board.TeacherID != "":
		return hidden + ` AND s.player_id NOT IN (` + reachedPlayerIDs("$4") + `)`, []any{board.TeacherID}
	}
	return hidden, nil
}

// scoreColumns are the columns of a [Score], apart from its rank, for a row of bests called own. They
// turn forfeit back into points, and milliseconds into a time.Duration.
const scoreColumns = `own.player_id, (SELECT name FROM players WHERE id = own.player_id), -own.forfeit, own.moves, own.ranked_millis * 1000000, own.game_id`

func (s *Score) fields() []any {
	return []any{&s.PlayerID, &s.Player, &s.Points, &s.Moves, &s.Elapsed, &s.GameID}
}

// Scores returns the top of a leaderboard, sorted by most points, then fewest moves, then least ranked time.
func (s *Store) Scores(ctx context.Context, board Scoreboard, limit int) ([]Score, error) {
	hidden, args := board.hiddenPlayerIDs()
	rows, err := s.readers.QueryContext(ctx, `
		SELECT `+scoreColumns+` FROM bests own WHERE level_hash = $1 AND bot = $2 AND player_id NOT IN (`+hidden+`)
		ORDER BY forfeit, moves, ranked_millis, tie_break, player_id LIMIT $3`,
		append([]any{board.LevelHash, board.Bot, limit}, args...)...)
	scores, err := scanAll(rows, err, func(rows *sql.Rows, s *Score) error { return rows.Scan(s.fields()...) })
	for i := range scores {
		scores[i].Rank = i + 1
	}
	return scores, err
}

// The place of a row of bests, called own, is the sum of these three counts, less the hidden players
// among them. Only the last reads other players' rows. The first two read board_counts, which
// triggers keep in step with bests (see migrations/015_places).
const (
	countBetterResults = `
		SELECT COALESCE(SUM(wins), 0) FROM board_counts
		WHERE level_hash = $1 AND bot = $2 AND by_time = FALSE AND (forfeit, moves) < (own.forfeit, own.moves)`
	countEarlierSeconds = `
		SELECT COALESCE(SUM(wins), 0) FROM board_counts
		WHERE level_hash = $1 AND bot = $2 AND by_time = TRUE AND forfeit = own.forfeit AND moves = own.moves AND seconds < own.ranked_millis / 1000`
	countWithinSecond = `
		SELECT COUNT(*) FROM bests
		WHERE level_hash = $1 AND bot = $2 AND forfeit = own.forfeit AND moves = own.moves AND ranked_millis >= own.ranked_millis / 1000 * 1000
			AND (ranked_millis, tie_break, player_id) <= (own.ranked_millis, own.tie_break, own.player_id)`
)

// Score returns one player's score and rank on a leaderboard, or [ErrNotFound].
func (s *Store) Score(ctx context.Context, board Scoreboard, playerID string) (score Score, err error) {
	hidden, args := board.hiddenPlayerIDs()
	// With CROSS JOIN, SQLite looks up each hidden player's row, and does not read the whole board.
	countHidden := `
		SELECT COUNT(*) FROM (SELECT DISTINCT player_id FROM (` + hidden + `) h) h CROSS JOIN bests b
		WHERE b.player_id = h.player_id AND level_hash = $1 AND bot = $2
			AND (forfeit, moves, ranked_millis, tie_break, b.player_id) <= (own.forfeit, own.moves, own.ranked_millis, own.tie_break, own.player_id)`
	err = s.readers.QueryRowContext(ctx, `
		SELECT `+scoreColumns+`, (`+countBetterResults+`) + (`+countEarlierSeconds+`) + (`+countWithinSecond+`) - (`+countHidden+`)
		FROM bests own WHERE level_hash = $1 AND bot = $2 AND player_id = $3`,
		append([]any{board.LevelHash, board.Bot, playerID}, args...)...).Scan(append(score.fields(), &score.Rank)...)
	return score, translateNoRows(err)
}

// BestMoves returns the number of moves in a player's best win on each level, keyed by the
// level's hash. It ignores wins by a bot.
func (s *Store) BestMoves(ctx context.Context, playerID string) (map[string]int, error) {
	type best struct {
		hash  string
		moves int
	}
	rows, err := s.readers.QueryContext(ctx, `SELECT level_hash, moves FROM bests WHERE player_id = $1 AND NOT bot`, playerID)
	bests, err := scanAll(rows, err, func(rows *sql.Rows, b *best) error { return rows.Scan(&b.hash, &b.moves) })
	solved := make(map[string]int, len(bests))
	for _, b := range bests {
		solved[b.hash] = b.moves
	}
	return solved, err
}
