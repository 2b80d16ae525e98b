package store

import (
	"cmp"
	"context"
	"database/sql"
)

// A StudentRecord says who a player is. It belongs to the player, whichever classes they are
// in, and must be shown only to teachers.
type StudentRecord struct {
	RealName, StudentID, Email string
	// A learning platform knows the student by these.
	PlatformID, SISUserID, SISLoginID string
}

// Or returns the record with each empty field filled in from another.
func (r StudentRecord) Or(other StudentRecord) StudentRecord {
	return StudentRecord{
		cmp.Or(r.RealName, other.RealName), cmp.Or(r.StudentID, other.StudentID), cmp.Or(r.Email, other.Email),
		cmp.Or(r.PlatformID, other.PlatformID), cmp.Or(r.SISUserID, other.SISUserID), cmp.Or(r.SISLoginID, other.SISLoginID),
	}
}

// These select from student_records r, in the order of [StudentRecord.fields], for a player who may have no record.
const (
	contactColumns = `COALESCE(r.email, ''), COALESCE(r.platform_id, ''), COALESCE(r.sis_user_id, ''), COALESCE(r.sis_login_id, '')`
	recordColumns  = `COALESCE(r.real_name, ''), COALESCE(r.student_id, ''), ` + contactColumns
	selectRecord   = `SELECT ` + recordColumns + ` FROM players p LEFT JOIN student_records r ON r.player_id = p.id WHERE p.id = $1`
)

func (r *StudentRecord) fields() []any {
	return []any{&r.RealName, &r.StudentID, &r.Email, &r.PlatformID, &r.SISUserID, &r.SISLoginID}
}

// StudentRecord returns a player's record, which may be empty, or [ErrNotFound] if there is no such player.
func (s *Store) StudentRecord(ctx context.Context, playerID string) (r StudentRecord, err error) {
	err = s.readers.QueryRowContext(ctx, selectRecord, playerID).Scan(r.fields()...)
	return r, translateNoRows(err)
}

// SaveStudentRecord replaces a player's record. It returns [ErrNotFound] if there is no such player.
func (s *Store) SaveStudentRecord(ctx context.Context, playerID string, r StudentRecord) error {
	return s.write(ctx, func(tx *transaction) error { return tx.saveRecord(playerID, r) })
}

// saveRecord also copies the name and ID to each of the student's classes. Classes have copies
// because the first release stored them there, and its classes may disagree about a student.
func (tx *transaction) saveRecord(playerID string, r StudentRecord) error {
	saved, err := tx.exec(`
		INSERT INTO student_records (player_id, real_name, student_id, email, platform_id, sis_user_id, sis_login_id)
		SELECT id, $2, $3, $4, $5, $6, $7 FROM players WHERE id = $1
		ON CONFLICT (player_id) DO UPDATE SET real_name = $2, student_id = $3, email = $4, platform_id = $5, sis_user_id = $6, sis_login_id = $7`,
		playerID, r.RealName, r.StudentID, r.Email, r.PlatformID, r.SISUserID, r.SISLoginID)
	if err != nil {
		return err
	} else if saved == 0 {
		return ErrNotFound
	}
	_, err = tx.exec(`UPDATE students SET real_name = $2, student_id = $3 WHERE player_id = $1`, playerID, r.RealName, r.StudentID)
	return err
}

// A KnownStudent is a player who has a record, or who is or was in a class.
type KnownStudent struct {
	PlayerID, Player string
	StudentRecord
	ClassIDs, FormerClassIDs []string
}

// KnownStudents returns all of the server's, oldest first.
func (s *Store) KnownStudents(ctx context.Context) ([]KnownStudent, error) {
	type membership struct {
		KnownStudent
		classID, formerClassID string
	}
	rows, err := s.readers.QueryContext(ctx, `
		SELECT p.id, p.name, m.class_id, m.former_id, `+recordColumns+` FROM (
			SELECT player_id, class_id, '' AS former_id FROM students
			UNION ALL SELECT player_id, '', class_id FROM former_students
			UNION ALL SELECT player_id, '', '' FROM student_records
		) m JOIN players p ON p.id = m.player_id LEFT JOIN student_records r ON r.player_id = p.id
		ORDER BY p.created, LENGTH(p.name), p.name`)
	memberships, err := scanAll(rows, err, func(rows *sql.Rows, m *membership) error {
		return rows.Scan(append([]any{&m.PlayerID, &m.Player, &m.classID, &m.formerClassID}, m.fields()...)...)
	})
	var students []KnownStudent
	for _, m := range memberships {
		if len(students) == 0 || students[len(students)-1].PlayerID != m.PlayerID {
			students = append(students, m.KnownStudent)
		}
		if last := &students[len(students)-1]; m.classID != "" {
			last.ClassIDs = append(last.ClassIDs, m.classID)
		} else if m.formerClassID != "" {
			last.FormerClassIDs = append(last.FormerClassIDs, m.formerClassID)
		}
	}
	return students, err
}
