package store

import (
	"context"
	"database/sql"
	"time"
)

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
	return s.write(ctx, func(tx *transaction) error {
		err := tx.addPlayer(id, name, passHash)
		if err == nil && fingerprint != "" {
			_, err = tx.exec(insertKey, id, fingerprint)
		}
		return err
	})
}

// addPlayer inserts a player. It returns [ErrNameTaken] if the name or ID is taken.
func (tx *transaction) addPlayer(id string, name Name, passHash string) error {
	name, err := tx.storedName(id, name)
	if err != nil {
		return err
	}
	added, err := tx.exec(`
		INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
		id, name.Text, name.UpperKey, name.LowerKey, passHash, time.Now().UnixMilli())
	if err == nil && added == 0 {
		return ErrNameTaken
	}
	return err
}

// RenamePlayer changes a player's name. It returns [ErrNameTaken] if another player has the name, or
// if the player does not exist.
func (s *Store) RenamePlayer(ctx context.Context, playerID string, name Name) error {
	return s.write(ctx, func(tx *transaction) error {
		name, err := tx.storedName(playerID, name)
		if err != nil {
			return err
		}
		renamed, err := tx.exec(`
			UPDATE players SET name = $2, upper_key = $3, lower_key = $4
			WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players o WHERE o.id <> $1 AND (o.upper_key = $3 OR o.lower_key = $4))`,
			playerID, name.Text, name.UpperKey, name.LowerKey)
		if err != nil {
			return err
		} else if renamed == 0 {
			return ErrNameTaken
		}
		return tx.movePublished()
	})
}

// DeletePlayer deletes a player, along with their keys, games, scores, published levels and class memberships,
// and any stored levels that only their games used.
func (s *Store) DeletePlayer(ctx context.Context, playerID string) error {
	err := s.writeOne(ctx, `DELETE FROM players WHERE id = $1`, playerID)
	if err == nil {
		s.deleteNamelessTeamGames(ctx)
		s.deleteUnusedLevels(ctx)
	}
	return err
}

// DeletePlayersByPrefix is like [Store.DeletePlayer], for every player who is in no class and
// whose name begins with prefix. It returns how many it deleted.
func (s *Store) DeletePlayersByPrefix(ctx context.Context, prefix string) (int, error) {
	deleted, err := s.deleteInBatches(ctx, func(tx *transaction) (int64, error) {
		return tx.exec(`
			DELETE FROM players WHERE id IN (
				SELECT id FROM players WHERE SUBSTR(name, 1, LENGTH($1)) = $1 AND id NOT IN (SELECT player_id FROM students) LIMIT 200)`, prefix)
	})
	if err == nil {
		s.deleteNamelessTeamGames(ctx)
		s.deleteUnusedLevels(ctx)
	}
	return deleted, err
}

// deleteInBatches calls deleteSome, each time in a transaction of its own so that other
// writes are not held up, until it deletes nothing. It returns the total.
func (s *Store) deleteInBatches(ctx context.Context, deleteSome func(*transaction) (int64, error)) (total int, err error) {
	for {
		var deleted int64
		err := s.write(ctx, func(tx *transaction) (err error) {
			deleted, err = deleteSome(tx)
			return err
		})
		if err != nil || deleted == 0 {
			return total, err
		}
		total += int(deleted)
	}
}

// The next two methods take the player with the pass hash that they logged in with. If the
// pass has been replaced since, they change nothing and return [ErrNotFound]. Someone with
// a stolen pass therefore cannot slip a change in just after a reset.

// ReplacePass replaces the hash of a player's pass.
func (s *Store) ReplacePass(ctx context.Context, player Player, newHash string) error {
	return s.writeOne(ctx, replacePass, player.ID, player.PassHash, newHash)
}

const (
	replacePass = `UPDATE players SET pass_hash = $3 WHERE id = $1 AND pass_hash = $2`
	insertKey   = `INSERT INTO player_keys (player_id, fingerprint) VALUES ($1, $2) ON CONFLICT DO NOTHING`
)

// AddKey allows the SSH key with the given fingerprint to log in as the player.
func (s *Store) AddKey(ctx context.Context, player Player, fingerprint string) error {
	var current int64
	err := s.write(ctx, func(tx *transaction) (err error) {
		// This changes nothing, but it checks the pass, and locks the row against a reset.
		if current, err = tx.exec(replacePass, player.ID, player.PassHash, player.PassHash); current > 0 {
			_, err = tx.exec(insertKey, player.ID, fingerprint)
		}
		return err
	})
	if err == nil && current == 0 {
		return ErrNotFound
	}
	return err
}

// ResetPlayers saves the PassHash of each of the players and removes all their SSH keys, in
// one transaction.
func (s *Store) ResetPlayers(ctx context.Context, players ...Player) error {
	return s.write(ctx, func(tx *transaction) error {
		for _, p := range players {
			if _, err := tx.exec(`UPDATE players SET pass_hash = $2 WHERE id = $1`, p.ID, p.PassHash); err != nil {
				return err
			}
			if _, err := tx.exec(`DELETE FROM player_keys WHERE player_id = $1`, p.ID); err != nil {
				return err
			}
		}
		return nil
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
