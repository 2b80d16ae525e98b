package store

import (
	"context"
)

// A PlayerStatus is what teachers have decided about a player.
type PlayerStatus struct {
	Name, PassHash string
	Banned, Muted  bool
	Classes        []Class
}

// PlayerStatus returns a player's name, pass hash, ban, mute and classes, or [ErrNotFound].
func (s *Store) PlayerStatus(ctx context.Context, playerID string) (PlayerStatus, error) {
	var status PlayerStatus
	err := s.readers.QueryRowContext(ctx, `SELECT name, pass_hash, banned, muted FROM players WHERE id = $1`, playerID).
		Scan(&status.Name, &status.PassHash, &status.Banned, &status.Muted)
	if err != nil {
		return PlayerStatus{}, translateNoRows(err)
	}
	rows, err := s.readers.QueryContext(ctx, selectClasses+`JOIN students s ON s.class_id = c.id WHERE s.player_id = $1 ORDER BY c.name_key`, playerID)
	status.Classes, err = scanAll(rows, err, scanClass)
	return status, err
}

// SetBanned bans a player, or lifts the ban.
func (s *Store) SetBanned(ctx context.Context, playerID string, banned bool) error {
	return s.writeOne(ctx, `UPDATE players SET banned = $2 WHERE id = $1`, playerID, banned)
}

// SetMuted stops a player from chatting, or allows it again.
func (s *Store) SetMuted(ctx context.Context, playerID string, muted bool) error {
	return s.writeOne(ctx, `UPDATE players SET muted = $2 WHERE id = $1`, playerID, muted)
}
