package store

import (
	"context"
	"errors"
	"strings"
)

// ErrClassChanged is returned for an import that another change overtook.
var ErrClassChanged = errors.New("the class has changed")

// AddClass keeps a new class, or returns [ErrTaken].
func (s *Store) AddClass(ctx context.Context, c Class) error {
	err := s.change(ctx, `
		INSERT INTO classes (id, name, name_key, code, hide_rankings, no_chat)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (name_key) DO NOTHING`,
		c.ID, c.Name, strings.ToLower(c.Name), c.Code, c.HideRankings, c.NoChat)
	if errors.Is(err, ErrNotFound) {
		return ErrTaken
	}
	return err
}

// Classes lists them all, by name.
func (s *Store) Classes(ctx context.Context) ([]Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`ORDER BY c.name_key`)
	return collect(rows, err, scanClass)
}

// ClassByCode finds the class that a code enrols in.
func (s *Store) ClassByCode(ctx context.Context, code string) (Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`WHERE c.code = $1`, code)
	classes, err := collect(rows, err, scanClass)
	if err != nil {
		return Class{}, err
	}
	if len(classes) == 0 {
		return Class{}, ErrNotFound
	}
	return classes[0], nil
}

// SetClassCode replaces a class's enrol code.
func (s *Store) SetClassCode(ctx context.Context, classID, code string) error {
	return s.change(ctx, `UPDATE classes SET code = $2 WHERE id = $1`, classID, code)
}

// SetClassRankings shows rankings to a class, or hides them.
func (s *Store) SetClassRankings(ctx context.Context, classID string, on bool) error {
	return s.change(ctx, `UPDATE classes SET hide_rankings = $2 WHERE id = $1`, classID, !on)
}

// SetClassChat turns a class's chat on or off.
func (s *Store) SetClassChat(ctx context.Context, classID string, on bool) error {
	return s.change(ctx, `UPDATE classes SET no_chat = $2 WHERE id = $1`, classID, !on)
}

// DeleteClass deletes a class. Its students remain as players.
func (s *Store) DeleteClass(ctx context.Context, classID string) error {
	return s.change(ctx, `DELETE FROM classes WHERE id = $1`, classID)
}

const insertStudent = `INSERT INTO students (class_id, player_id, real_name, student_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`

// AddStudent puts a player in a class, and reports false if they were in it already.
func (s *Store) AddStudent(ctx context.Context, classID, playerID string) (added bool, err error) {
	if err = s.change(ctx, insertStudent, classID, playerID, "", ""); errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// DropStudent takes a player out of a class.
func (s *Store) DropStudent(ctx context.Context, classID, playerID string) error {
	return s.change(ctx, `DELETE FROM students WHERE class_id = $1 AND player_id = $2`, classID, playerID)
}

// A Newcomer is a student who is not yet a player.
type Newcomer struct {
	PlayerID            string
	Name                Name
	PassHash            string
	RealName, StudentID string
}

// An Intake is what a roster changes in a class.
type Intake struct {
	// Before is the size of the class that the roster was compared with.
	Before int
	New    []Newcomer
	// Corrected have another real name or ID than before.
	Corrected []Student
}

// Import makes all of an intake's changes, or none.
func (s *Store) Import(ctx context.Context, classID string, intake Intake) error {
	return s.write(ctx, func(tx *transaction) error {
		// Writing the class's row makes two imports take turns.
		if _, err := tx.exec(`UPDATE classes SET name = name WHERE id = $1`, classID); err != nil {
			return err
		}
		var size int
		if err := tx.queryRow(`SELECT COUNT(*) FROM students WHERE class_id = $1`, classID).Scan(&size); err != nil {
			return err
		}
		if size != intake.Before {
			return ErrClassChanged
		}
		for _, n := range intake.New {
			if err := tx.addNewcomer(classID, n); err != nil {
				return err
			}
		}
		for _, c := range intake.Corrected {
			if _, err := tx.exec(`UPDATE students SET real_name = $3, student_id = $4 WHERE class_id = $1 AND player_id = $2`,
				classID, c.PlayerID, c.RealName, c.StudentID); err != nil {
				return err
			}
		}
		return nil
	})
}

func (tx *transaction) addNewcomer(classID string, n Newcomer) error {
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

// SetPasses replaces the passes of all these players, or of none.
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
