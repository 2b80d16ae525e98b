package store

import (
	"context"
	"database/sql"
	"time"
)

// A Scoreboard identifies one ranking of best wins. Each level has one for people and one for bots.
type Scoreboard struct {
	LevelHash string
	Bot       bool
	// WithHidden includes the players whose classes hide rankings.
	WithHidden bool
}

// A Score is a player's best win on a leaderboard.
type Score struct {
	Rank             int
	PlayerID, Player string
	Points, Moves    int
	Elapsed          time.Duration
	GameID           string
}

// hiddenFilter returns the SQL condition that leaves out players whose classes hide
// rankings, or "" if WithHidden is set. The query must call the bests table b.
func (board Scoreboard) hiddenFilter() string {
	if board.WithHidden {
		return ""
	}
	return `AND b.player_id NOT IN (SELECT s.player_id FROM classes c JOIN students s ON s.class_id = c.id WHERE c.hide_rankings) `
}

// selectScores turns forfeit back into points, and milliseconds into a time.Duration.
const selectScores = `
	SELECT b.player_id, p.name, -b.forfeit, b.moves, b.millis * 1000000, b.game_id
	FROM bests b JOIN players p ON p.id = b.player_id WHERE b.level_hash = $1 AND b.bot = $2 `

func scanScore(rows *sql.Rows, s *Score) error {
	return rows.Scan(&s.PlayerID, &s.Player, &s.Points, &s.Moves, &s.Elapsed, &s.GameID)
}

// Scores returns the top of a leaderboard, sorted by most points, then fewest moves, then least time.
func (s *Store) Scores(ctx context.Context, board Scoreboard, limit int) ([]Score, error) {
	rows, err := s.readers.QueryContext(ctx, selectScores+board.hiddenFilter()+`ORDER BY b.forfeit, b.moves, b.millis, b.player_id LIMIT $3`,
		board.LevelHash, board.Bot, limit)
	scores, err := scanAll(rows, err, scanScore)
	for i := range scores {
		scores[i].Rank = i + 1
	}
	return scores, err
}

// Score returns one player's score and rank on a leaderboard, or [ErrNotFound].
func (s *Store) Score(ctx context.Context, board Scoreboard, playerID string) (Score, error) {
	rows, err := s.readers.QueryContext(ctx, selectScores+`AND b.player_id = $3`, board.LevelHash, board.Bot, playerID)
	scores, err := scanAll(rows, err, scanScore)
	if err != nil {
		return Score{}, err
	} else if len(scores) == 0 {
		return Score{}, ErrNotFound
	}
	score := scores[0]
	err = s.readers.QueryRowContext(ctx, `
		SELECT COUNT(*) FROM bests b WHERE level_hash = $1 AND bot = $2 AND (forfeit, moves, millis, player_id) <= ($3, $4, $5, $6) `+board.hiddenFilter(),
		board.LevelHash, board.Bot, -score.Points, score.Moves, score.Elapsed.Milliseconds(), playerID).Scan(&score.Rank)
	return score, err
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
