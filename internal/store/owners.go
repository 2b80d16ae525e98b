package store

import (
	"context"
	"database/sql"
)

// reachedClassIDs returns the SQL that selects the classes which a teacher owns or shares,
// given the placeholder of the teacher's ID.
func reachedClassIDs(teacher string) string {
	return `SELECT id FROM classes WHERE owner_id = ` + teacher + ` UNION SELECT class_id FROM class_shares WHERE teacher_id = ` + teacher
}

// reachedPlayerIDs is like reachedClassIDs, for the present and former students of those classes.
func reachedPlayerIDs(teacher string) string {
	classes := reachedClassIDs(teacher)
	return `SELECT player_id FROM students WHERE class_id IN (` + classes + `)
		UNION SELECT player_id FROM former_students WHERE class_id IN (` + classes + `)`
}

func scanText(rows *sql.Rows, text *string) error { return rows.Scan(text) }

// ClassesOfTeacher returns the classes that a teacher owns or shares, sorted by name.
func (s *Store) ClassesOfTeacher(ctx context.Context, teacherID string) ([]Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`WHERE c.id IN (`+reachedClassIDs("$1")+`) ORDER BY c.name_key`, teacherID)
	return scanAll(rows, err, scanClass)
}

// A ReachedStudent is a player who is or was in a teacher's class.
type ReachedStudent struct {
	PlayerID string
	// Present is true if they are now in one of the teacher's classes that is not archived.
	Present bool
}

// StudentsOfTeacher returns the present and former students of the classes that a teacher owns or shares.
func (s *Store) StudentsOfTeacher(ctx context.Context, teacherID string) ([]ReachedStudent, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT r.player_id, r.player_id IN (
			SELECT s.player_id FROM students s JOIN classes c ON c.id = s.class_id WHERE NOT c.archived AND c.id IN (`+reachedClassIDs("$1")+`))
		FROM (`+reachedPlayerIDs("$1")+`) r`, teacherID)
	return scanAll(rows, err, func(rows *sql.Rows, r *ReachedStudent) error { return rows.Scan(&r.PlayerID, &r.Present) })
}

// IsInAnotherOwnersClass reports whether a player is or was in a class that a teacher does not own.
// A class that has no owner counts as theirs if it is shared with them alone.
func (s *Store) IsInAnotherOwnersClass(ctx context.Context, playerID, teacherID string) (is bool, err error) {
	err = s.readers.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM classes WHERE owner_id <> $2
		AND NOT (owner_id = '' AND EXISTS (SELECT 1 FROM class_shares WHERE class_id = classes.id AND teacher_id = $2)
			AND NOT EXISTS (SELECT 1 FROM class_shares WHERE class_id = classes.id AND teacher_id <> $2))
		AND id IN (
			SELECT class_id FROM students WHERE player_id = $1 UNION SELECT class_id FROM former_students WHERE player_id = $1))`,
		playerID, teacherID).Scan(&is)
	return is, err
}

// ShareClass shares a class with a teacher. It does nothing if the class is shared with them already.
func (s *Store) ShareClass(ctx context.Context, classID, teacherID string) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(`INSERT INTO class_shares (class_id, teacher_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, classID, teacherID)
		return err
	})
}

// UnshareClass undoes [Store.ShareClass]. It returns [ErrNotFound] if the class is not shared with the teacher.
func (s *Store) UnshareClass(ctx context.Context, classID, teacherID string) error {
	return s.writeOne(ctx, `DELETE FROM class_shares WHERE class_id = $1 AND teacher_id = $2`, classID, teacherID)
}

// ClassShares returns the IDs of the teachers with whom a class is shared.
func (s *Store) ClassShares(ctx context.Context, classID string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT teacher_id FROM class_shares WHERE class_id = $1`, classID)
	return scanAll(rows, err, scanText)
}

// LevelsOfOtherTeachers returns the names of the levels that are assigned to the classes which a
// teacher neither owns nor shares.
func (s *Store) LevelsOfOtherTeachers(ctx context.Context, teacherID string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT DISTINCT level_name FROM assignments WHERE NOT withdrawn AND class_id NOT IN (`+reachedClassIDs("$1")+`)`, teacherID)
	return scanAll(rows, err, scanText)
}
