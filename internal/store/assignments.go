package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"math"
	"strings"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// An Assignment is a level that a class must win.
type Assignment struct {
	ClassID string
	// Level is a level's name. With Own, Fresh or Program, it says what to generate instead, such as maze:21x21.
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
	// Program, if positive, is the number of hidden levels on which each student's program is marked.
	Program int
	// Secret seeds the levels that Own and Program generate. [Store.Assign] chooses it.
	Secret string

	// Task is the name that a teacher gave it, or is empty. Only a named assignment has Opens, Within or Fog.
	Task         string
	Instructions string
	Opens        time.Time // only games begun since then count
	Points       float64   // stored to two decimal places
	Late         int       // the percentage of the points that late work earns
	Within       *int      // the percentage by which a win may be longer than the shortest
	Fog          bool      // only games played in fog count
	Withdrawn    bool
}

// Key identifies an assignment within its class: by its name if it has one, and otherwise by its level.
func (a Assignment) Key() string {
	if a.Task == "" {
		return a.Level
	}
	return "task:" + strings.ToLower(a.Task)
}

func optionalTime(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

func timeOrZero(millis sql.NullInt64) time.Time {
	if !millis.Valid {
		return time.Time{}
	}
	return time.UnixMilli(millis.Int64)
}

func hundredths(points float64) int64 { return int64(math.Round(points * 100)) }

// Assign adds assignments to the end of their class's list, or updates those with the same class and key.
// An update leaves the secret, the extensions and the overrides unchanged, and brings a withdrawn assignment back.
func (s *Store) Assign(ctx context.Context, list ...Assignment) error {
	return s.write(ctx, func(tx *transaction) error {
		for _, a := range list {
			if err := tx.assign(a); err != nil {
				return err
			}
		}
		return tx.movePublished() // a named assignment may have been given another level
	})
}

func (tx *transaction) assign(a Assignment) error {
	var last int64
	if err := tx.queryRow(`SELECT COALESCE(MAX(created), 0) FROM assignments WHERE class_id = $1`, a.ClassID).Scan(&last); err != nil {
		return err
	}
	_, err := tx.exec(`
		INSERT INTO assignments (class_id, level, secret, created, level_name, due, max_moves, bot, own, fresh, level_hash,
			task, task_level, instructions, opens, hundredths, late_percent, within_percent, fog, program)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20)
		ON CONFLICT (class_id, level) DO UPDATE SET level_name = $5, due = $6, max_moves = $7, bot = $8, own = $9, fresh = $10,
			level_hash = $11, task = $12, task_level = $13, instructions = $14, opens = $15, hundredths = $16, late_percent = $17,
			within_percent = $18, fog = $19, program = $20, withdrawn = FALSE,
			created = CASE WHEN assignments.withdrawn THEN excluded.created ELSE assignments.created END`,
		a.ClassID, a.Key(), rand.Text(), max(time.Now().UnixMilli(), last+1), a.Name, optionalTime(a.Due), a.MaxMoves, a.Bot, a.Own, a.Fresh, a.Hash,
		a.Task, a.Level, a.Instructions, optionalTime(a.Opens), hundredths(a.Points), a.Late, a.Within, a.Fog, a.Program)
	return err
}

// SetInstructions changes only an assignment's instructions.
func (s *Store) SetInstructions(ctx context.Context, a Assignment, text string) error {
	return s.writeOne(ctx, `UPDATE assignments SET instructions = $3 WHERE class_id = $1 AND level = $2`, a.ClassID, a.Key(), text)
}

// Unassign withdraws an assignment. Everything that its marks depend on is kept.
func (s *Store) Unassign(ctx context.Context, a Assignment) error {
	return s.releaseLevels(ctx, `UPDATE assignments SET withdrawn = TRUE WHERE class_id = $1 AND level = $2`, a.ClassID, a.Key())
}

// releaseLevels runs a statement that deletes or withdraws assignments. A published level that had kept its
// name for one of them then takes its author's present name.
func (s *Store) releaseLevels(ctx context.Context, statement string, args ...any) error {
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
	return s.readAssignments(ctx, classID, false)
}

// WithdrawnAssignments returns the assignments that a class no longer has.
func (s *Store) WithdrawnAssignments(ctx context.Context, classID string) ([]Assignment, error) {
	return s.readAssignments(ctx, classID, true)
}

func (s *Store) readAssignments(ctx context.Context, classID string, withdrawn bool) ([]Assignment, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT class_id, CASE task WHEN '' THEN level ELSE task_level END, level_name, due, max_moves, bot, own, fresh, secret, level_hash,
			task, instructions, opens, hundredths, late_percent, within_percent, fog, withdrawn, program
		FROM assignments WHERE class_id = $1 AND withdrawn = $2 ORDER BY created, level`, classID, withdrawn)
	return scanAll(rows, err, func(rows *sql.Rows, a *Assignment) error {
		var due, opens sql.NullInt64
		err := rows.Scan(&a.ClassID, &a.Level, &a.Name, &due, &a.MaxMoves, &a.Bot, &a.Own, &a.Fresh, &a.Secret, &a.Hash,
			&a.Task, &a.Instructions, &opens, &a.Points, &a.Late, &a.Within, &a.Fog, &a.Withdrawn, &a.Program)
		a.Due, a.Opens, a.Points = timeOrZero(due), timeOrZero(opens), a.Points/100
		return err
	})
}

// SetExtension gives one student a due date of their own.
func (s *Store) SetExtension(ctx context.Context, a Assignment, playerID string, due time.Time) error {
	return s.writeOne(ctx, `
		INSERT INTO extensions (class_id, level, player_id, due) VALUES ($1, $2, $3, $4)
		ON CONFLICT (class_id, level, player_id) DO UPDATE SET due = excluded.due`,
		a.ClassID, a.Key(), playerID, due.UnixMilli())
}

// Extensions returns an assignment's extensions by player ID, those of former students included.
func (s *Store) Extensions(ctx context.Context, a Assignment) (map[string]time.Time, error) {
	extensions := map[string]time.Time{}
	rows, err := s.readers.QueryContext(ctx, `SELECT player_id, due FROM extensions WHERE class_id = $1 AND level = $2`, a.ClassID, a.Key())
	_, err = scanAll(rows, err, func(rows *sql.Rows, playerID *string) error {
		var due int64
		err := rows.Scan(playerID, &due)
		extensions[*playerID] = time.UnixMilli(due)
		return err
	})
	return extensions, err
}

// NamesNotYetDue returns the names that are played for assignments which are still
// homework: they have no due date, or a due date or extension that has not passed.
func (s *Store) NamesNotYetDue(ctx context.Context, now time.Time) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT DISTINCT a.level_name FROM assignments a LEFT JOIN extensions e ON e.class_id = a.class_id AND e.level = a.level
		WHERE NOT a.withdrawn AND (a.due IS NULL OR a.due >= $1 OR e.due >= $1) AND a.class_id IN (SELECT id FROM classes WHERE NOT archived)`, now.UnixMilli())
	return scanAll(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
}

// AssignmentRecords returns up to limit of a student's games for an assignment, newest first. It
// includes only games on the version of the level in entry, and fills in only Entry, Journal
// and Status.
func (s *Store) AssignmentRecords(ctx context.Context, a Assignment, playerID string, entry catalog.Entry, limit int) ([]attempt.Record, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT status, journal FROM games WHERE player_id = $1 AND `+a.nameCounts()+` AND bot = $3 AND level_hash = $4 AND NOT as_guest
			AND started >= $6
		ORDER BY updated DESC LIMIT $5`, playerID, a.Name, a.Bot, entry.Hash, limit, a.Opens.UnixMilli())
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
