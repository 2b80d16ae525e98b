package store

import (
	"context"
	"time"
)

// AddLogout records that one of a player's browser log-ins has ended. It deletes that player's
// records from before a time, and the oldest of any that are over a limit.
func (s *Store) AddLogout(ctx context.Context, playerID, login string, before time.Time, limit int) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(`INSERT INTO logouts (player_id, login, ended) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			playerID, login, time.Now().UnixMicro())
		if err != nil {
			return err
		}
		_, err = tx.exec(`
			DELETE FROM logouts WHERE player_id = $1
			AND (ended < $2 OR ended < (SELECT ended FROM logouts WHERE player_id = $1 ORDER BY ended DESC LIMIT 1 OFFSET $3))`,
			playerID, before.UnixMicro(), limit-1)
		return err
	})
}

// HasLoggedOut reports whether one of a player's browser log-ins has ended.
func (s *Store) HasLoggedOut(ctx context.Context, playerID, login string) (ended bool, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM logouts WHERE player_id = $1 AND login = $2)`, playerID, login).Scan(&ended)
	return ended, err
}
