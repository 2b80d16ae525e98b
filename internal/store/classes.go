package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
)

// A Class is a teacher's group of students. Code is what a student types to enrol.
type Class struct {
	ID, Name, Code                string
	HideRankings, NoChat, NoEnrol bool
	OwnerID                       string
	Archived                      bool
}

const selectClasses = `SELECT c.id, c.name, c.code, c.hide_rankings, c.no_chat, c.no_enrol, c.owner_id, c.archived FROM classes c `

func scanClass(rows *sql.Rows, c *Class) error {
	return rows.Scan(&c.ID, &c.Name, &c.Code, &c.HideRankings, &c.NoChat, &c.NoEnrol, &c.OwnerID, &c.Archived)
}

// AddClass saves a new class. It returns [ErrNameTaken] if another class has the name, in any letter case.
func (s *Store) AddClass(ctx context.Context, c Class) error {
	err := s.writeOne(ctx, `
		INSERT INTO classes (id, name, name_key, code, hide_rankings, no_chat, owner_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (name_key) DO NOTHING`,
		c.ID, c.Name, strings.ToLower(c.Name), c.Code, c.HideRankings, c.NoChat, c.OwnerID)
	if errors.Is(err, ErrNotFound) {
		return ErrNameTaken
	}
	return err
}

// Classes returns every class, sorted by name.
func (s *Store) Classes(ctx context.Context) ([]Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`ORDER BY c.name_key`)
	return scanAll(rows, err, scanClass)
}

// ClassesSharingStudents returns the other classes that any of a class's students are in.
func (s *Store) ClassesSharingStudents(ctx context.Context, classID string) ([]Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`WHERE c.id <> $1 AND NOT c.archived AND c.id IN (
		SELECT other.class_id FROM students own JOIN students other ON other.player_id = own.player_id WHERE own.class_id = $1)`, classID)
	return scanAll(rows, err, scanClass)
}

// Class returns the class with the given name, in any letter case, or [ErrNotFound].
func (s *Store) Class(ctx context.Context, name string) (Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`WHERE c.name_key = $1`, strings.ToLower(name))
	classes, err := scanAll(rows, err, scanClass)
	if err == nil && len(classes) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Class{}, err
	}
	return classes[0], nil
}

// ClassByCode returns the class with the given enrol code, or [ErrNotFound].
func (s *Store) ClassByCode(ctx context.Context, code string) (Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`WHERE c.code = $1`, code)
	classes, err := scanAll(rows, err, scanClass)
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
	return s.writeOne(ctx, `UPDATE classes SET code = $2 WHERE id = $1`, classID, code)
}

// SetClassRankings shows rankings to a class, or hides them.
func (s *Store) SetClassRankings(ctx context.Context, classID string, on bool) error {
	return s.writeOne(ctx, `UPDATE classes SET hide_rankings = $2 WHERE id = $1`, classID, !on)
}

// SetClassChat turns a class's chat on or off.
func (s *Store) SetClassChat(ctx context.Context, classID string, on bool) error {
	return s.writeOne(ctx, `UPDATE classes SET no_chat = $2 WHERE id = $1`, classID, !on)
}

// SetClassEnrolment lets students enrol in a class with its code, or stops them.
func (s *Store) SetClassEnrolment(ctx context.Context, classID string, on bool) error {
	return s.writeOne(ctx, `UPDATE classes SET no_enrol = $2 WHERE id = $1`, classID, !on)
}

// DeleteClass deletes a class. Its students remain as players.
func (s *Store) DeleteClass(ctx context.Context, classID string) error {
	// Hand-ins are large, so they go a few at a time.
	if _, err := s.deleteInBatches(ctx, func(tx *transaction) (int64, error) {
		return tx.exec(`DELETE FROM hand_ins WHERE id IN (SELECT id FROM hand_ins WHERE class_id = $1 LIMIT 10)`, classID)
	}); err != nil {
		return err
	}
	return s.releaseLevels(ctx, `DELETE FROM classes WHERE id = $1`, classID)
}
