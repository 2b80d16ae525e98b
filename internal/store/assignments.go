package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// An Assignment is a level that a class must win.
type Assignment struct {
	ClassID string
	// Level is a level's name. With Own or Fresh, it says what to generate instead, such as maze:21x21.
	Level string
	// Name is the level name under which the assignment is played and its games are saved.
	Name string
	// Hash is the version of a published level, and is empty for any other level. Games on
	// that version count whatever it was called, and no others do.
	Hash     string
	Due      time.Time // zero for no due date
	MaxMoves int       // 0 for no limit
	Bot      bool      // only games played by a bot count
	// Own gives each student a generated level of their own.
	Own bool
	// Fresh, if positive, is the number of newly generated levels that each student must win.
	Fresh int
	// Secret seeds the levels that Own generates. [Store.Assign] chooses it.
	Secret string
}

// Assign adds an assignment, or updates the one with the same class and level. An update
// leaves the secret and the extensions unchanged.
func (s *Store) Assign(ctx context.Context, a Assignment) error {
	due := sql.NullInt64{Int64: a.Due.UnixMilli(), Valid: !a.Due.IsZero()}
	return s.writeOne(ctx, `
		INSERT INTO assignments (class_id, level, level_name, due, max_moves, bot, own, fresh, secret, created, level_hash)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (class_id, level) DO UPDATE SET level_name = excluded.level_name, due = excluded.due,
			max_moves = excluded.max_moves, bot = excluded.bot, own = excluded.own, fresh = excluded.fresh, level_hash = excluded.level_hash`,
		a.ClassID, a.Level, a.Name, due, a.MaxMoves, a.Bot, a.Own, a.Fresh, rand.Text(), time.Now().UnixMilli(), a.Hash)
}

// Unassign deletes an assignment and its extensions. The games played for it are not deleted.
func (s *Store) Unassign(ctx context.Context, a Assignment) error {
	return s.deleteAssignments(ctx, `DELETE FROM assignments WHERE class_id = $1 AND level = $2`, a.ClassID, a.Level)
}

// deleteAssignments runs a statement that deletes assignments. A published level that had kept its
// name for one of them then takes its author's present name.
func (s *Store) deleteAssignments(ctx context.Context, statement string, args ...any) error {
	return s.write(ctx, func(tx *transaction) error {
		if deleted, err := tx.exec(statement, args...); err != nil {
			return err
		} else if deleted == 0 {
			return ErrNotFound
		}
		return tx.movePublished()
	})
}

// Assignments returns a class's assignments, oldest first.
func (s *Store) Assignments(ctx context.Context, classID string) ([]Assignment, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT class_id, level, level_name, due, max_moves, bot, own, fresh, secret, level_hash
		FROM assignments WHERE class_id = $1 ORDER BY created, level`, classID)
	return scanAll(rows, err, func(rows *sql.Rows, a *Assignment) error {
		var due sql.NullInt64
		err := rows.Scan(&a.ClassID, &a.Level, &a.Name, &due, &a.MaxMoves, &a.Bot, &a.Own, &a.Fresh, &a.Secret, &a.Hash)
		if due.Valid {
			a.Due = time.UnixMilli(due.Int64)
		}
		return err
	})
}

// SetExtension gives one student a due date of their own.
func (s *Store) SetExtension(ctx context.Context, a Assignment, playerID string, due time.Time) error {
	return s.writeOne(ctx, `
		INSERT INTO extensions (class_id, level, player_id, due) VALUES ($1, $2, $3, $4)
		ON CONFLICT (class_id, level, player_id) DO UPDATE SET due = excluded.due`,
		a.ClassID, a.Level, playerID, due.UnixMilli())
}

// Deadline returns when an assignment is due for one student: the later of its due date and
// the student's extension. It returns the zero time if the assignment has no due date.
func (s *Store) Deadline(ctx context.Context, a Assignment, playerID string) (time.Time, error) {
	if a.Due.IsZero() {
		return a.Due, nil
	}
	due := a.Due.UnixMilli()
	err := s.readers.QueryRowContext(ctx, `
		SELECT COALESCE(MAX(due), $4) FROM extensions WHERE class_id = $1 AND level = $2 AND player_id = $3 AND due > $4`,
		a.ClassID, a.Level, playerID, due).Scan(&due)
	return time.UnixMilli(due), err
}

// NamesNotYetDue returns the names that are played for assignments which are still
// homework: they have no due date, or a due date or extension that has not passed.
func (s *Store) NamesNotYetDue(ctx context.Context, now time.Time) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT DISTINCT a.level_name FROM assignments a LEFT JOIN extensions e ON e.class_id = a.class_id AND e.level = a.level
		WHERE (a.due IS NULL OR a.due >= $1 OR e.due >= $1) AND a.class_id IN (SELECT id FROM classes WHERE NOT archived)`, now.UnixMilli())
	return scanAll(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
}

// AssignmentRecords returns up to limit of a student's games for an assignment, newest first. It
// includes only games on the version of the level in entry, and fills in only Entry, Journal
// and Status.
func (s *Store) AssignmentRecords(ctx context.Context, a Assignment, playerID string, entry catalog.Entry, limit int) ([]attempt.Record, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT status, journal FROM games WHERE player_id = $1 AND `+a.nameCounts()+` AND bot = $3 AND level_hash = $4 AND NOT as_guest
		ORDER BY updated DESC LIMIT $5`, playerID, a.Name, a.Bot, entry.Hash, limit)
	return scanAll(rows, err, func(rows *sql.Rows, r *attempt.Record) error {
		var journal []byte
		err := rows.Scan(&r.Status, &journal)
		if err == nil {
			r.Entry = entry
			r.Journal, err = attempt.ParseJournal(journal)
		}
		return err
	})
}
