package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrTaken is returned for a name that is, or looks like, another player's.
var ErrTaken = errors.New("the name is taken")

// A Name is a name with what it looks like. Two that share either key are one.
type Name struct {
	Text               string
	UpperKey, LowerKey string
}

// A Player is a kept name.
type Player struct {
	ID       string
	Name     string
	PassHash string
}

// AddPlayer keeps a new name, with a key's fingerprint unless that is empty.
func (s *Store) AddPlayer(ctx context.Context, id string, name Name, passHash, fingerprint string) error {
	added := false
	err := s.write(ctx, func(tx *transaction) (err error) {
		if added, err = tx.addPlayer(id, name, passHash); added && fingerprint != "" {
			_, err = tx.exec(insertKey, id, fingerprint)
		}
		return err
	})
	if err == nil && !added {
		return ErrTaken
	}
	return err
}

func (tx *transaction) addPlayer(id string, name Name, passHash string) (bool, error) {
	n, err := tx.exec(`
		INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
		id, name.Text, name.UpperKey, name.LowerKey, passHash, time.Now().UnixMilli())
	return n > 0, err
}

// Player finds who has a name, or one that looks like it.
func (s *Store) Player(ctx context.Context, name Name) (Player, error) {
	var p Player
	err := s.readers.QueryRowContext(ctx, `
		SELECT id, name, pass_hash FROM players WHERE upper_key = $1 OR lower_key = $2
		ORDER BY upper_key = $1 DESC LIMIT 1`, name.UpperKey, name.LowerKey).Scan(&p.ID, &p.Name, &p.PassHash)
	return p, found(err)
}

// SetPass replaces a player's pass.
func (s *Store) SetPass(ctx context.Context, playerID, passHash string) error {
	return s.change(ctx, `UPDATE players SET pass_hash = $2 WHERE id = $1`, playerID, passHash)
}

const insertKey = `INSERT INTO player_keys (player_id, fingerprint) VALUES ($1, $2) ON CONFLICT DO NOTHING`

// AddKey lets a key in as a player.
func (s *Store) AddKey(ctx context.Context, playerID, fingerprint string) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(insertKey, playerID, fingerprint)
		return err
	})
}

// RemoveKey undoes AddKey.
func (s *Store) RemoveKey(ctx context.Context, playerID, fingerprint string) error {
	return s.change(ctx, `DELETE FROM player_keys WHERE player_id = $1 AND fingerprint = $2`, playerID, fingerprint)
}

// Keys lists the fingerprints of a player's keys.
func (s *Store) Keys(ctx context.Context, playerID string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT fingerprint FROM player_keys WHERE player_id = $1 ORDER BY fingerprint`, playerID)
	return collect(rows, err, func(rows *sql.Rows, fingerprint *string) error { return rows.Scan(fingerprint) })
}
