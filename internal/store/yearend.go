package store

import (
	"context"
	"database/sql"
)

// SetClassArchived archives a class, or brings it back.
func (s *Store) SetClassArchived(ctx context.Context, classID string, archived bool) error {
	return s.writeOne(ctx, `UPDATE classes SET archived = $2 WHERE id = $1`, classID, archived)
}

// AddClassRoster records the hash of a roster that has been imported into a class.
func (s *Store) AddClassRoster(ctx context.Context, classID, hash string) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(`INSERT INTO class_rosters (class_id, hash) VALUES ($1, $2) ON CONFLICT DO NOTHING`, classID, hash)
		return err
	})
}

// RostersOnlyOf returns the hashes of the rosters that were imported into a class, and into no other.
func (s *Store) RostersOnlyOf(ctx context.Context, classID string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT hash FROM class_rosters WHERE class_id = $1 EXCEPT SELECT hash FROM class_rosters WHERE class_id <> $1`, classID)
	return scanAll(rows, err, scanText)
}

// classPlayerIDs is the SQL that selects the present and former students of the class $1.
const classPlayerIDs = `SELECT player_id FROM students WHERE class_id = $1 UNION SELECT player_id FROM former_students WHERE class_id = $1`

// PlayersOfClass returns the IDs and names of a class's present and former students, sorted by name.
func (s *Store) PlayersOfClass(ctx context.Context, classID string) ([]Player, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT id, name FROM players WHERE id IN (`+classPlayerIDs+`) ORDER BY LOWER(name)`, classID)
	return scanAll(rows, err, func(rows *sql.Rows, p *Player) error { return rows.Scan(&p.ID, &p.Name) })
}

// neededByNoOtherClass is the SQL condition that no class but $1 needs a row of players. A class needs
// its present and former students, and the authors of the levels that it is assigned.
const neededByNoOtherClass = `
	NOT EXISTS (SELECT 1 FROM students WHERE player_id = players.id AND class_id <> $1)
	AND NOT EXISTS (SELECT 1 FROM former_students WHERE player_id = players.id AND class_id <> $1)
	AND NOT EXISTS (SELECT 1 FROM published p JOIN assignments a ON a.level_name = p.folder || p.name
		WHERE p.player_id = players.id AND a.class_id <> $1 AND NOT a.withdrawn)`

// CountPlayersOnlyIn counts a class's present and former students whom no other class needs.
func (s *Store) CountPlayersOnlyIn(ctx context.Context, classID string) (count int, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT COUNT(*) FROM players WHERE id IN (`+classPlayerIDs+`) AND `+neededByNoOtherClass, classID).Scan(&count)
	return count, err
}

// DeletePlayersOnlyIn is like [Store.DeletePlayer], for those of some players whom no other class
// needs. It returns the IDs that it deleted, even after an error.
func (s *Store) DeletePlayersOnlyIn(ctx context.Context, classID string, players []Player) (deleted []string, err error) {
	defer s.deleteUnusedLevels(ctx)
	defer s.deleteNamelessTeamGames(ctx)
	// Each player has a transaction of their own, so that other writes are not held up.
	for _, player := range players {
		var count int64
		if err := s.write(ctx, func(tx *transaction) (err error) {
			count, err = tx.exec(`DELETE FROM players WHERE id = $2 AND `+neededByNoOtherClass, classID, player.ID)
			return err
		}); err != nil {
			return deleted, err
		}
		if count > 0 {
			deleted = append(deleted, player.ID)
		}
	}
	return deleted, nil
}

// DeleteClassChat deletes all that was said in a class's rooms.
func (s *Store) DeleteClassChat(ctx context.Context, classID string) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(`DELETE FROM chat WHERE class_id = $1`, classID)
		return err
	})
}
