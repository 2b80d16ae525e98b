package store

import (
	"context"
	"database/sql"
	"errors"

	"warren/internal/play/catalog"
)

// saveLevel saves a copy of a level under its hash, unless there is one already. The copy
// lets a game be replayed after its level file has changed or been deleted.
func (tx *transaction) saveLevel(entry catalog.Entry) error {
	if tx.levels[entry.Hash] {
		return nil
	}
	err := tx.queryRow(`SELECT 1 FROM levels WHERE hash = $1`, entry.Hash).Scan(new(int))
	if errors.Is(err, sql.ErrNoRows) {
		_, err = tx.exec(`INSERT INTO levels (hash, form) VALUES ($1, $2) ON CONFLICT DO NOTHING`, entry.Hash, string(entry.Stored()))
	}
	tx.levels[entry.Hash] = err == nil
	return err
}

// Level returns the saved copy of the level with the given hash, or [ErrNotFound]. A level
// is saved with the first game played on it. The returned entry has no name.
func (s *Store) Level(ctx context.Context, hash string) (catalog.Entry, error) {
	var form []byte
	if err := s.readers.QueryRowContext(ctx, `SELECT form FROM levels WHERE hash = $1`, hash).Scan(&form); err != nil {
		return catalog.Entry{}, translateNoRows(err)
	}
	return s.games.Restore("", form)
}

// deleteUnusedLevels deletes the stored levels that no game uses. A failure is only logged,
// because the next call deletes whatever this one left.
func (s *Store) deleteUnusedLevels(ctx context.Context) {
	_, err := s.deleteInBatches(ctx, func(tx *transaction) (int64, error) {
		clear(tx.levels) // a later job in this transaction may need to save one of them again
		return tx.exec(`
			DELETE FROM levels WHERE hash IN (
				SELECT hash FROM levels l WHERE NOT EXISTS (SELECT 1 FROM games g WHERE g.level_hash = l.hash)
				AND NOT EXISTS (SELECT 1 FROM graded_games r WHERE r.level_hash = l.hash)
				AND NOT EXISTS (SELECT 1 FROM team_games t WHERE t.level_hash = l.hash) LIMIT 200)`)
	})
	if err != nil {
		s.log.Warn("cannot delete the levels that no game uses", "cause", err)
	}
}
