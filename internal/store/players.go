package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrNameTaken is returned for a player name that is the same as another player's or looks like
// it, and for a class name that is already in use.
var ErrNameTaken = errors.New("the name is taken")

// A Name is a player's name, with two keys for detecting names that look alike. The keys
// stand for how the name looks in upper case and in lower case. Two names that share either
// key count as the same name.
type Name struct {
	Text               string
	UpperKey, LowerKey string
}

// A Player is a registered player. PassHash is the hash of their pass, the secret phrase
// that they log in with.
type Player struct {
	ID       string
	Name     string
	PassHash string
}

// AddPlayer saves a new player, or returns [ErrNameTaken]. If fingerprint is not empty, it also
// adds that SSH key to the player.
func (s *Store) AddPlayer(ctx context.Context, id string, name Name, passHash, fingerprint string) error {
	added := false
	err := s.write(ctx, func(tx *transaction) (err error) {
		added, err = tx.addPlayer(id, name, passHash)
		if added && fingerprint != "" {
			_, err = tx.exec(insertKey, id, fingerprint)
		}
		return err
	})
	if err == nil && !added {
		return ErrNameTaken
	}
	return err
}

// addPlayer inserts a player, and reports false if the name or ID is taken.
func (tx *transaction) addPlayer(id string, name Name, passHash string) (bool, error) {
	n, err := tx.exec(`
		INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
		id, name.Text, name.UpperKey, name.LowerKey, passHash, time.Now().UnixMilli())
	return n > 0, err
}

// Player returns the player who has the name, or one that looks like it, or [ErrNotFound].
func (s *Store) Player(ctx context.Context, name Name) (Player, error) {
	var p Player
	err := s.readers.QueryRowContext(ctx, `
		SELECT id, name, pass_hash FROM players WHERE upper_key = $1 OR lower_key = $2
		ORDER BY upper_key = $1 DESC LIMIT 1`, name.UpperKey, name.LowerKey).Scan(&p.ID, &p.Name, &p.PassHash)
	return p, translateNoRows(err)
}

// RenamePlayer changes a player's name. It returns [ErrNameTaken] if another player has the name, or
// if the player does not exist.
func (s *Store) RenamePlayer(ctx context.Context, playerID string, name Name) error {
	err := s.writeOne(ctx, `
		UPDATE players SET name = $2, upper_key = $3, lower_key = $4
		WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players o WHERE o.id <> $1 AND (o.upper_key = $3 OR o.lower_key = $4))`,
		playerID, name.Text, name.UpperKey, name.LowerKey)
	if errors.Is(err, ErrNotFound) {
		return ErrNameTaken
	}
	return err
}

// DeletePlayer deletes a player, along with their keys, games, scores and class memberships.
func (s *Store) DeletePlayer(ctx context.Context, playerID string) error {
	return s.writeOne(ctx, `DELETE FROM players WHERE id = $1`, playerID)
}

// DeletePlayersByPrefix deletes every player who is in no class and whose name begins with prefix, and
// returns how many it deleted. It works in small batches, so that other writes are not held
// up.
func (s *Store) DeletePlayersByPrefix(ctx context.Context, prefix string) (forgotten int, err error) {
	for {
		var deleted int64
		err := s.write(ctx, func(tx *transaction) (err error) {
			deleted, err = tx.exec(`
				DELETE FROM players WHERE id IN (
					SELECT id FROM players WHERE SUBSTR(name, 1, LENGTH($1)) = $1 AND id NOT IN (SELECT player_id FROM students) LIMIT 200)`, prefix)
			return err
		})
		if err != nil || deleted == 0 {
			return forgotten, err
		}
		forgotten += int(deleted)
	}
}

// SetPass replaces the hash of a player's pass.
func (s *Store) SetPass(ctx context.Context, playerID, passHash string) error {
	return s.writeOne(ctx, `UPDATE players SET pass_hash = $2 WHERE id = $1`, playerID, passHash)
}

// SetPasses saves the PassHash of each of the players, in one transaction.
func (s *Store) SetPasses(ctx context.Context, players []Player) error {
	return s.write(ctx, func(tx *transaction) error {
		for _, p := range players {
			if _, err := tx.exec(`UPDATE players SET pass_hash = $2 WHERE id = $1`, p.ID, p.PassHash); err != nil {
				return err
			}
		}
		return nil
	})
}

const insertKey = `INSERT INTO player_keys (player_id, fingerprint) VALUES ($1, $2) ON CONFLICT DO NOTHING`

// AddKey allows the SSH key with the given fingerprint to log in as the player.
func (s *Store) AddKey(ctx context.Context, playerID, fingerprint string) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(insertKey, playerID, fingerprint)
		return err
	})
}

// RemoveKey removes an SSH key from a player. It returns [ErrNotFound] if they did not have it.
func (s *Store) RemoveKey(ctx context.Context, playerID, fingerprint string) error {
	return s.writeOne(ctx, `DELETE FROM player_keys WHERE player_id = $1 AND fingerprint = $2`, playerID, fingerprint)
}

// Keys returns the fingerprints of a player's SSH keys.
func (s *Store) Keys(ctx context.Context, playerID string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT fingerprint FROM player_keys WHERE player_id = $1 ORDER BY fingerprint`, playerID)
	return scanAll(rows, err, func(rows *sql.Rows, fingerprint *string) error { return rows.Scan(fingerprint) })
}
