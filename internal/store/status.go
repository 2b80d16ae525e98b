package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
)

// A Class is a teacher's group of students.
type Class struct {
	ID, Name, Code       string
	HideRankings, NoChat bool
}

const selectClasses = `SELECT c.id, c.name, c.code, c.hide_rankings, c.no_chat FROM classes c `

func scanClass(rows *sql.Rows, c *Class) error {
	return rows.Scan(&c.ID, &c.Name, &c.Code, &c.HideRankings, &c.NoChat)
}

// Class finds a class by its name, in any letter case.
func (s *Store) Class(ctx context.Context, name string) (Class, error) {
	rows, err := s.readers.QueryContext(ctx, selectClasses+`WHERE c.name_key = $1`, strings.ToLower(name))
	classes, err := collect(rows, err, scanClass)
	if err == nil && len(classes) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Class{}, err
	}
	return classes[0], nil
}

// A Student is a player in a class. The real name and ID are for teachers only.
type Student struct {
	PlayerID, Player    string
	RealName, StudentID string
}

// Students lists a class, by real name and then player name.
func (s *Store) Students(ctx context.Context, classID string) ([]Student, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT p.id, p.name, s.real_name, s.student_id FROM students s JOIN players p ON p.id = s.player_id
		WHERE s.class_id = $1 ORDER BY LOWER(s.real_name), LOWER(p.name)`, classID)
	return collect(rows, err, func(rows *sql.Rows, s *Student) error {
		return rows.Scan(&s.PlayerID, &s.Player, &s.RealName, &s.StudentID)
	})
}

// A PlayerStatus is what teachers have decided about a player.
type PlayerStatus struct {
	Name          string
	Banned, Muted bool
	Classes       []Class
}

// PlayerStatus reads a player's.
func (s *Store) PlayerStatus(ctx context.Context, playerID string) (PlayerStatus, error) {
	var standing PlayerStatus
	err := s.readers.QueryRowContext(ctx, `SELECT name, banned, muted FROM players WHERE id = $1`, playerID).
		Scan(&standing.Name, &standing.Banned, &standing.Muted)
	if err != nil {
		return PlayerStatus{}, found(err)
	}
	rows, err := s.readers.QueryContext(ctx, selectClasses+`JOIN students s ON s.class_id = c.id WHERE s.player_id = $1 ORDER BY c.name_key`, playerID)
	standing.Classes, err = collect(rows, err, scanClass)
	return standing, err
}

// SetBanned bans a player, or lets them back.
func (s *Store) SetBanned(ctx context.Context, playerID string, banned bool) error {
	return s.change(ctx, `UPDATE players SET banned = $2 WHERE id = $1`, playerID, banned)
}

// SetMuted takes chat from a player, or gives it back.
func (s *Store) SetMuted(ctx context.Context, playerID string, muted bool) error {
	return s.change(ctx, `UPDATE players SET muted = $2 WHERE id = $1`, playerID, muted)
}

// Rename gives a player a name that nobody else has.
func (s *Store) Rename(ctx context.Context, playerID string, name Name) error {
	err := s.change(ctx, `
		UPDATE players SET name = $2, upper_key = $3, lower_key = $4
		WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players o WHERE o.id <> $1 AND (o.upper_key = $3 OR o.lower_key = $4))`,
		playerID, name.Text, name.UpperKey, name.LowerKey)
	if errors.Is(err, ErrNotFound) {
		return ErrTaken
	}
	return err
}

// Forget deletes a player with their keys, games, scores and places in classes.
func (s *Store) Forget(ctx context.Context, playerID string) error {
	return s.change(ctx, `DELETE FROM players WHERE id = $1`, playerID)
}

// ForgetAll forgets the players in no class whose names begin so, and returns how
// many. It takes a few at a time, so that other writes need not wait.
func (s *Store) ForgetAll(ctx context.Context, prefix string) (forgotten int, err error) {
	for {
		var some int64
		err := s.write(ctx, func(tx *transaction) (err error) {
			some, err = tx.exec(`
				DELETE FROM players WHERE id IN (
					SELECT id FROM players WHERE SUBSTR(name, 1, LENGTH($1)) = $1 AND id NOT IN (SELECT player_id FROM students) LIMIT 200)`, prefix)
			return err
		})
		if err != nil || some == 0 {
			return forgotten, err
		}
		forgotten += int(some)
	}
}

// Switches lists what is turned on for the whole server.
func (s *Store) Switches(ctx context.Context) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT name FROM switches`)
	return collect(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
}

// SetSwitch turns one on or off.
func (s *Store) SetSwitch(ctx context.Context, name string, on bool) error {
	statement := `DELETE FROM switches WHERE name = $1`
	if on {
		statement = `INSERT INTO switches (name) VALUES ($1) ON CONFLICT DO NOTHING`
	}
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(statement, name)
		return err
	})
}
