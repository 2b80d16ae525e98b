package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"warren/internal/play/attempt"
)

// A Scoreboard identifies one ranking of best wins. Each level has one for people and one for bots.
type Scoreboard struct {
	LevelHash string
	Bot       bool
	// WithHidden includes the players whose classes hide rankings.
	WithHidden bool
	// TeacherID, if it is set, includes those of them whom that teacher reaches. Only [Store.Scores] takes it.
	TeacherID string
}

// A Score is a player's best win on a leaderboard.
type Score struct {
	Rank             int
	PlayerID, Player string
	Points, Moves    int
	// Elapsed is the time that the win is ranked by, which may be longer than it took. See [rankedMillis].
	Elapsed time.Duration
	GameID  string
}

// hiddenFilter returns the SQL condition that leaves out players whose classes hide
// rankings, or "" if WithHidden is set. The query must call the bests table b.
func (board Scoreboard) hiddenFilter() string {
	if board.WithHidden {
		return ""
	}
	hidden := `SELECT s.player_id FROM classes c JOIN students s ON s.class_id = c.id WHERE c.hide_rankings AND NOT c.archived`
	if board.TeacherID != "" {
		hidden += ` AND s.player_id NOT IN (` + reachedPlayerIDs("$4") + `)`
	}
	return `AND b.player_id NOT IN (` + hidden + `) `
}

// millisAtPace returns the SQL for the time that the moves in a row of the bests table would take at
// [attempt.ActionsPerSecond], rounded up. Taking and dropping are not in the row, and do not count.
func millisAtPace(row string) string {
	return fmt.Sprintf(`(%s.moves * 1000 + %d) / %d`, row, attempt.ActionsPerSecond-1, attempt.ActionsPerSecond)
}

// rankedAtPace returns the SQL condition that a row is a person's win, and no slower than that pace.
func rankedAtPace(row string) string {
	return fmt.Sprintf(`NOT %[1]s.bot AND %[1]s.millis <= %s`, row, millisAtPace(row))
}

// rankedMillis returns the SQL for the time by which a row is ranked. The row itself holds the
// true time, so the wins that an earlier release stored are ranked by the same rule.
func rankedMillis(row string) string {
	return fmt.Sprintf(`(CASE WHEN %s THEN %s ELSE %s.millis END)`, rankedAtPace(row), millisAtPace(row), row)
}

// timeOrder returns the SQL for the values that order rows with the same points and moves. The wins
// that are ranked at the pace all tie, so the earliest comes first. Only those rows read their game.
func timeOrder(row string) string {
	return fmt.Sprintf(`%[2]s, COALESCE(CASE WHEN %[3]s THEN (SELECT updated FROM games WHERE id = %[1]s.game_id) END, 0), %[1]s.player_id`,
		row, rankedMillis(row), rankedAtPace(row))
}

// selectScores turns forfeit back into points, and milliseconds into a time.Duration.
var selectScores = `
	SELECT b.player_id, p.name, -b.forfeit, b.moves, ` + rankedMillis("b") + ` * 1000000, b.game_id
	FROM bests b JOIN players p ON p.id = b.player_id WHERE b.level_hash = $1 AND b.bot = $2 `

func scanScore(rows *sql.Rows, s *Score) error {
	return rows.Scan(&s.PlayerID, &s.Player, &s.Points, &s.Moves, &s.Elapsed, &s.GameID)
}

// Scores returns the top of a leaderboard, sorted by most points, then fewest moves, then least ranked time.
func (s *Store) Scores(ctx context.Context, board Scoreboard, limit int) ([]Score, error) {
	args := []any{board.LevelHash, board.Bot, limit}
	if board.TeacherID != "" && !board.WithHidden {
		args = append(args, board.TeacherID)
	}
	rows, err := s.readers.QueryContext(ctx, selectScores+board.hiddenFilter()+`ORDER BY b.forfeit, b.moves, `+timeOrder("b")+` LIMIT $3`, args...)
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
	// The two counts let the index find the rows, and leave the ranked time to be computed only
	// for those with the same points and moves.
	count := `SELECT COUNT(*) FROM bests b WHERE level_hash = $1 AND bot = $2 ` + board.hiddenFilter()
	err = s.readers.QueryRowContext(ctx, `
		SELECT (`+count+`AND (forfeit, moves) < ($3, $4))
		     + (`+count+`AND forfeit = $3 AND moves = $4 AND (`+timeOrder("b")+`) <= (
		         SELECT `+timeOrder("own")+` FROM bests own WHERE own.player_id = $5 AND own.level_hash = $1 AND own.bot = $2))`,
		board.LevelHash, board.Bot, -score.Points, score.Moves, playerID).Scan(&score.Rank)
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
