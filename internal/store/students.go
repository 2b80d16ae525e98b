package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"warren/internal/text/accents"
)

// A Student is a player in a class. Player is the name that they play under.
type Student struct {
	PlayerID, Player string
	StudentRecord
	// Section is the part of this class that a roster puts them in.
	Section string
}

// Students returns the students in a class, sorted by real name and then by player name,
// without regard to accents or letter case.
func (s *Store) Students(ctx context.Context, classID string) ([]Student, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT p.id, p.name, s.section, s.real_name, s.student_id, `+contactColumns+`
		FROM students s JOIN players p ON p.id = s.player_id LEFT JOIN student_records r ON r.player_id = p.id
		WHERE s.class_id = $1`, classID)
	keys := map[string]string{}
	students, err := scanAll(rows, err, func(rows *sql.Rows, s *Student) error {
		err := rows.Scan(append([]any{&s.PlayerID, &s.Player, &s.Section}, s.fields()...)...)
		keys[s.PlayerID] = accents.Fold(s.RealName + "\x00" + s.Player)
		return err
	})
	slices.SortFunc(students, func(a, b Student) int {
		return cmp.Or(cmp.Compare(keys[a.PlayerID], keys[b.PlayerID]), cmp.Compare(a.Player, b.Player))
	})
	return students, err
}

// AddStudent puts a player in a class, and reports false if they were in it already.
func (s *Store) AddStudent(ctx context.Context, classID, playerID string) (added bool, err error) {
	err = s.write(ctx, func(tx *transaction) (err error) {
		added, err = tx.join(classID, playerID)
		return err
	})
	return added && err == nil, err
}

// join puts a player in a class, under the name and ID in their record, and in any section that
// they were in before. It reports false if they are in it already.
func (tx *transaction) join(classID, playerID string) (added bool, err error) {
	inserted, err := tx.exec(`
		INSERT INTO students (class_id, player_id, real_name, student_id, section) VALUES ($1, $2,
			COALESCE((SELECT real_name FROM student_records WHERE player_id = $2), ''),
			COALESCE((SELECT student_id FROM student_records WHERE player_id = $2), ''),
			COALESCE((SELECT section FROM former_students WHERE class_id = $1 AND player_id = $2), ''))
		ON CONFLICT DO NOTHING`, classID, playerID)
	if err == nil {
		_, err = tx.exec(`DELETE FROM former_students WHERE class_id = $1 AND player_id = $2`, classID, playerID)
	}
	return inserted > 0, err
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
		added, err = tx.join(classID, playerID)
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

// DropStudent makes a player a former student of a class. It returns [ErrNotFound] if they were not in it.
func (s *Store) DropStudent(ctx context.Context, classID, playerID string) error {
	return s.write(ctx, func(tx *transaction) error { return tx.leave(classID, playerID) })
}

// MoveStudent drops a player from one class and adds them to another, in one transaction. It
// returns [ErrNotFound] if they were not in the first.
func (s *Store) MoveStudent(ctx context.Context, fromID, toID, playerID string) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.leave(fromID, playerID); err != nil {
			return err
		}
		_, err := tx.join(toID, playerID)
		return err
	})
}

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

// ErrClassChanged is returned by [Store.ImportRoster] if the size of the class changed, a new
// player's name was taken or a student was deleted, after the [RosterChanges] were prepared.
var ErrClassChanged = errors.New("the class has changed")

// A NewPlayer is a player that [Store.ImportRoster] creates.
type NewPlayer struct {
	ID       string
	Name     Name
	PassHash string
}

// RosterChanges are what importing a roster does to a class.
type RosterChanges struct {
	// ExpectedSize is the number of students that the class had when the roster was compared with it.
	ExpectedSize int
	New          []NewPlayer
	// Students lists everyone on the roster, new or not, with the record to save. An empty Section changes nothing.
	Students []Student
}

// ImportRoster applies changes to a class in one transaction. It returns [ErrClassChanged], and
// changes nothing, if they are out of date.
func (s *Store) ImportRoster(ctx context.Context, classID string, changes RosterChanges) error {
	err := s.write(ctx, func(tx *transaction) error {
		size, err := tx.lockClass(classID)
		if err != nil {
			return err
		}
		if size != changes.ExpectedSize {
			return ErrClassChanged
		}
		for _, p := range changes.New {
			if err := tx.addPlayer(p.ID, p.Name, p.PassHash); err != nil {
				return err
			}
		}
		for _, student := range changes.Students {
			if err := tx.importStudent(classID, student); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, ErrNameTaken) || errors.Is(err, ErrNotFound) {
		return ErrClassChanged
	}
	return err
}

func (tx *transaction) importStudent(classID string, s Student) error {
	if err := tx.saveRecord(s.PlayerID, s.StudentRecord); err != nil {
		return err
	}
	if _, err := tx.join(classID, s.PlayerID); err != nil || s.Section == "" {
		return err
	}
	_, err := tx.exec(`UPDATE students SET section = $3 WHERE class_id = $1 AND player_id = $2`, classID, s.PlayerID, s.Section)
	return err
}
