package store

import (
	"context"
	"database/sql"
	"errors"
)

// A Student is a player in a class. Player is the name that they play under. RealName and
// StudentID come from a roster, and must be shown only to teachers.
type Student struct {
	PlayerID, Player    string
	RealName, StudentID string
}

// Students returns the students in a class, sorted by real name and then by player name.
func (s *Store) Students(ctx context.Context, classID string) ([]Student, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT p.id, p.name, s.real_name, s.student_id FROM students s JOIN players p ON p.id = s.player_id
		WHERE s.class_id = $1 ORDER BY LOWER(s.real_name), LOWER(p.name)`, classID)
	return scanAll(rows, err, func(rows *sql.Rows, s *Student) error {
		return rows.Scan(&s.PlayerID, &s.Player, &s.RealName, &s.StudentID)
	})
}

const insertStudent = `INSERT INTO students (class_id, player_id, real_name, student_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`

// AddStudent puts a player in a class, and reports false if they were in it already.
func (s *Store) AddStudent(ctx context.Context, classID, playerID string) (added bool, err error) {
	err = s.writeOne(ctx, insertStudent, classID, playerID, "", "")
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// ErrClassFull is returned by [Store.Enrol] for a class that has reached its limit.
var ErrClassFull = errors.New("the class is full")

// Enrol is like [Store.AddStudent], but refuses a class that has limit students already.
func (s *Store) Enrol(ctx context.Context, classID, playerID string, limit int) (added bool, err error) {
	var size int
	err = s.write(ctx, func(tx *transaction) (err error) {
		if size, err = tx.lockClass(classID); err != nil || size >= limit {
			return err
		}
		inserted, err := tx.exec(insertStudent, classID, playerID, "", "")
		added = inserted > 0
		return err
	})
	if err == nil && size >= limit {
		err = ErrClassFull
	}
	return added && err == nil, err
}

// lockClass returns a class's number of students. Any other transaction that locks the
// class waits until this one ends.
func (tx *transaction) lockClass(classID string) (size int, err error) {
	// This update changes nothing, but it locks the row.
	if _, err := tx.exec(`UPDATE classes SET name = name WHERE id = $1`, classID); err != nil {
		return 0, err
	}
	err = tx.queryRow(`SELECT COUNT(*) FROM students WHERE class_id = $1`, classID).Scan(&size)
	return size, err
}

// DropStudent removes a player from a class. It returns [ErrNotFound] if they were not in it.
func (s *Store) DropStudent(ctx context.Context, classID, playerID string) error {
	return s.write(ctx, func(tx *transaction) error { return tx.leave(classID, playerID) })
}

// leave makes a member of a class a former student of it, or returns [ErrNotFound].
func (tx *transaction) leave(classID, playerID string) error {
	if _, err := tx.exec(`
		INSERT INTO former_students (class_id, player_id, section)
		SELECT class_id, player_id, section FROM students WHERE class_id = $1 AND player_id = $2 ON CONFLICT DO NOTHING`, classID, playerID); err != nil {
		return err
	}
	left, err := tx.exec(`DELETE FROM students WHERE class_id = $1 AND player_id = $2`, classID, playerID)
	if err == nil && left == 0 {
		err = ErrNotFound
	}
	return err
}

// ErrClassChanged is returned by [Store.ImportRoster] if the size of the class changed, or a new
// player's name was taken, after the [RosterChanges] were prepared.
var ErrClassChanged = errors.New("the class has changed")

// A NewStudent is a student on a roster for whom [Store.ImportRoster] creates a player.
type NewStudent struct {
	PlayerID            string
	Name                Name
	PassHash            string
	RealName, StudentID string
}

// RosterChanges are what importing a roster does to a class.
type RosterChanges struct {
	// ExpectedSize is the number of students that the class had when the roster was compared with it.
	ExpectedSize int
	New          []NewStudent
	// Corrected lists existing students whose real name or student ID has changed.
	Corrected []Student
}

// ImportRoster applies changes to a class in one transaction. It returns [ErrClassChanged], and
// changes nothing, if they are out of date.
func (s *Store) ImportRoster(ctx context.Context, classID string, changes RosterChanges) error {
	return s.write(ctx, func(tx *transaction) error {
		size, err := tx.lockClass(classID)
		if err != nil {
			return err
		}
		if size != changes.ExpectedSize {
			return ErrClassChanged
		}
		for _, n := range changes.New {
			if err := tx.addNewStudent(classID, n); err != nil {
				return err
			}
		}
		for _, c := range changes.Corrected {
			if _, err := tx.exec(`UPDATE students SET real_name = $3, student_id = $4 WHERE class_id = $1 AND player_id = $2`,
				classID, c.PlayerID, c.RealName, c.StudentID); err != nil {
				return err
			}
		}
		return nil
	})
}

func (tx *transaction) addNewStudent(classID string, n NewStudent) error {
	added, err := tx.addPlayer(n.PlayerID, n.Name, n.PassHash)
	if err != nil {
		return err
	}
	if !added {
		return ErrClassChanged
	}
	_, err = tx.exec(insertStudent, classID, n.PlayerID, n.RealName, n.StudentID)
	return err
}
