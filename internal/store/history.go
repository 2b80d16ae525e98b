package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"warren/internal/play/attempt"
)

// A PlayedGame is one row of a player's history.
type PlayedGame struct {
	ID, Level string
	// Mode is "together" for a team's game, whose Moves are those of the whole team.
	Mode    string
	Bot     bool
	Status  attempt.Status
	Moves   int
	Elapsed time.Duration
	// Ended is the time of the game's latest move.
	Ended time.Time
}

// latestGamesQuery reads each status apart, because the index has a player's games in order only within one.
var latestGamesQuery = func() string {
	parts := []string{`
		SELECT DISTINCT g.id, g.level_name, 'together' AS mode, FALSE AS bot, g.status, g.moves, g.millis, g.started + g.millis AS updated
		FROM team_players t JOIN team_games g ON g.id = t.game_id WHERE t.player_id = $1`}
	for _, status := range []string{"playing", "left", "won", "lost"} {
		parts = append(parts, `SELECT * FROM (
			SELECT id, level_name, mode, bot, status, moves, millis, updated FROM games
			WHERE player_id = $1 AND status = '`+status+`' ORDER BY updated DESC LIMIT $2) AS games_`+status)
	}
	return strings.Join(parts, " UNION ALL ") + ` ORDER BY updated DESC, id LIMIT $2`
}()

// LatestGames returns up to limit of a player's games, alone or in a team, newest first.
func (s *Store) LatestGames(ctx context.Context, playerID string, limit int) ([]PlayedGame, error) {
	rows, err := s.readers.QueryContext(ctx, latestGamesQuery, playerID, limit)
	return scanAll(rows, err, func(rows *sql.Rows, g *PlayedGame) error {
		var millis, updated int64
		err := rows.Scan(&g.ID, &g.Level, &g.Mode, &g.Bot, &g.Status, &g.Moves, &millis, &updated)
		g.Elapsed, g.Ended = time.Duration(millis)*time.Millisecond, time.UnixMilli(updated)
		return err
	})
}
