package store

import (
	"context"
)

// A PlayerStatus is what teachers have decided about a player.
type PlayerStatus struct {
	Name, PassHash string
	Banned, Muted  bool
	// Classes leaves out those that are archived.
	Classes []Class
}

// PlayerStatus returns a player's name, pass hash, ban, mute and classes, or [ErrNotFound].
// The ban and the mute include any changes that are deferred.
func (s *Store) PlayerStatus(ctx context.Context, playerID string) (PlayerStatus, error) {
	ban, mute := s.settings.get(setting{banSetting, playerID}), s.settings.get(setting{muteSetting, playerID})
	var status PlayerStatus
	err := s.readers.QueryRowContext(ctx, `SELECT name, pass_hash, banned, muted FROM players WHERE id = $1`, playerID).
		Scan(&status.Name, &status.PassHash, &status.Banned, &status.Muted)
	if err != nil {
		return PlayerStatus{}, translateNoRows(err)
	}
	status.Banned, status.Muted = ban.valueOr(status.Banned), mute.valueOr(status.Muted)
	rows, err := s.readers.QueryContext(ctx, selectClasses+`JOIN students s ON s.class_id = c.id WHERE s.player_id = $1 AND NOT c.archived ORDER BY c.name_key`, playerID)
	status.Classes, err = scanAll(rows, err, scanClass)
	return status, err
}

// SetBanned bans a player, or lifts the ban. If it cannot write that, it returns [ErrDeferred].
func (s *Store) SetBanned(ctx context.Context, playerID string, banned bool) error {
	return s.saveSetting(ctx, setting{banSetting, playerID}, banned)
}

// SetMuted stops a player from chatting, or allows it again. If it cannot write that, it
// returns [ErrDeferred].
func (s *Store) SetMuted(ctx context.Context, playerID string, muted bool) error {
	return s.saveSetting(ctx, setting{muteSetting, playerID}, muted)
}
