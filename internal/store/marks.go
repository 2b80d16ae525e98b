package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"warren/games"
)

// The queries in this file, apart from GamesSinceOpening, take about the same time however many
// games a student has played. A game counts for an assignment if it was played under the assignment's name,
// by a bot or by hand as the assignment requires, and is neither unranked nor a guest's.
//
// Each takes the hash of a level. If that is not empty, only games on that level count. For
// a published level it must be the assignment's own hash.

// nameCounts returns the condition on level_name, in a query whose parameters are the player, the
// assignment's name, its Bot and the hash. A published level's name changes with its author's.
func (a Assignment) nameCounts() string {
	if a.Hash == "" {
		return `level_name = $2`
	}
	return `level_name IN (SELECT CAST($2 AS TEXT) UNION SELECT level_name FROM attempt_counts WHERE player_id = $1 AND level_hash = $4)`
}

// countAttempt adds a newly saved game to attempt_counts.
func (tx *transaction) countAttempt(g Game) error {
	if g.Unranked || g.AsGuest {
		return nil
	}
	_, err := tx.exec(`
		INSERT INTO attempt_counts (player_id, level_name, bot, level_hash, attempts) VALUES ($1, $2, $3, '', 1), ($1, $2, $3, $4, 1)
		ON CONFLICT (player_id, level_name, bot, level_hash) DO UPDATE SET attempts = attempt_counts.attempts + 1`,
		g.PlayerID, g.Entry.Name, g.Bot, g.Entry.Hash)
	return err
}

func selectAttempts(a Assignment) string {
	return `SELECT COALESCE(SUM(attempts), 0) AS attempts FROM attempt_counts WHERE player_id = $1 AND ` + a.nameCounts() + ` AND bot = $3 AND level_hash = $4`
}

// Attempts returns the number of a student's games that count for an assignment, leaving aside when it opened.
func (s *Store) Attempts(ctx context.Context, a Assignment, playerID, levelHash string) (attempts int, err error) {
	err = s.markReaders.QueryRowContext(ctx, selectAttempts(a), playerID, a.Name, a.Bot, levelHash).Scan(&attempts)
	return attempts, err
}

// An Override is what a teacher has said about one student's mark.
type Override struct {
	Points  *float64 // nil leaves the computed mark
	Excused bool
	Comment string
}

// SetOverride replaces what a teacher has said about a student's mark.
func (s *Store) SetOverride(ctx context.Context, a Assignment, playerID string, o Override) error {
	var points *int64
	if o.Points != nil {
		points = new(hundredths(*o.Points))
	}
	return s.writeOne(ctx, `
		INSERT INTO overrides (class_id, level, player_id, hundredths, excused, comment) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (class_id, level, player_id) DO UPDATE SET hundredths = $4, excused = $5, comment = $6`,
		a.ClassID, a.Key(), playerID, points, o.Excused, o.Comment)
}

// A HandMark is a mark that a teacher has set or excused.
type HandMark struct {
	Player string
	Points *float64 // nil if the student is excused
}

// HandMarks returns an assignment's hand marks in order of player name, those of former students included.
func (s *Store) HandMarks(ctx context.Context, a Assignment) ([]HandMark, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT p.name, o.hundredths FROM overrides o JOIN players p ON p.id = o.player_id
		WHERE o.class_id = $1 AND o.level = $2 AND (o.hundredths IS NOT NULL OR o.excused) ORDER BY p.name`, a.ClassID, a.Key())
	return scanAll(rows, err, func(rows *sql.Rows, m *HandMark) error {
		err := rows.Scan(&m.Player, &m.Points)
		if m.Points != nil {
			*m.Points /= 100
		}
		return err
	})
}

// A MarkBasis is what can be known about a student's mark without reading any game.
type MarkBasis struct {
	// Attempts is as from [Store.Attempts], for the assignment's own hash.
	Attempts int
	// Extension is zero if the student has none.
	Extension time.Time
	Override
}

// MarkBasis reads a student's count of attempts, extension and override in one query.
func (s *Store) MarkBasis(ctx context.Context, a Assignment, playerID string) (MarkBasis, error) {
	bases, err := s.readMarkBases(ctx, a, `SELECT CAST($1 AS TEXT) AS player_id`, playerID)
	return bases[playerID], err
}

// MarkBases is like [Store.MarkBasis], for everyone who is or was in the assignment's class, by player ID.
func (s *Store) MarkBases(ctx context.Context, a Assignment) (map[string]MarkBasis, error) {
	return s.readMarkBases(ctx, a,
		`SELECT player_id FROM students WHERE class_id = $1 UNION SELECT player_id FROM former_students WHERE class_id = $1`, a.ClassID)
}

// readMarkBases takes a query for some players' IDs, and its one parameter.
func (s *Store) readMarkBases(ctx context.Context, a Assignment, players, parameter string) (map[string]MarkBasis, error) {
	rows, err := s.markReaders.QueryContext(ctx, `
		SELECT p.player_id, (`+strings.ReplaceAll(selectAttempts(a), "$1", "p.player_id")+`),
			e.due, o.hundredths, COALESCE(o.excused, FALSE), COALESCE(o.comment, '')
		FROM (`+players+`) p
		LEFT JOIN extensions e ON e.class_id = $5 AND e.level = $6 AND e.player_id = p.player_id
		LEFT JOIN overrides o ON o.class_id = $5 AND o.level = $6 AND o.player_id = p.player_id`,
		parameter, a.Name, a.Bot, a.Hash, a.ClassID, a.Key())
	bases := map[string]MarkBasis{}
	_, err = scanAll(rows, err, func(rows *sql.Rows, playerID *string) error {
		var basis MarkBasis
		var extension sql.NullInt64
		err := rows.Scan(playerID, &basis.Attempts, &extension, &basis.Points, &basis.Excused, &basis.Comment)
		if basis.Points != nil {
			*basis.Points /= 100
		}
		basis.Extension = timeOrZero(extension)
		bases[*playerID] = basis
		return err
	})
	return bases, err
}

// MergedIDs returns the IDs of the players who have been merged into a player.
func (s *Store) MergedIDs(ctx context.Context, playerID string) ([]string, error) {
	rows, err := s.markReaders.QueryContext(ctx, `SELECT old_id FROM merged_players WHERE player_id = $1 ORDER BY old_id`, playerID)
	return scanAll(rows, err, func(rows *sql.Rows, id *string) error { return rows.Scan(id) })
}

// A Played holds the fields of a game that marking needs.
type Played struct {
	ID, LevelHash string
	Status        games.Status
	Fog           bool
	// Shortest is 0, and Route empty, for a game that was saved before format 10.
	Moves, Shortest int
	// Route is the same for all wins that have the same actions. It is empty for any other game.
	Route string
	// Wait is the part of Elapsed before the first action. It is 0 if Route is empty.
	Elapsed, Wait  time.Duration
	Started, Ended time.Time
}

// routeOf returns [Played.Route].
func routeOf(g Game) string {
	if g.Status != games.Won {
		return ""
	}
	var actions []byte
	for step := range g.Journal.Steps() {
		actions = fmt.Appendf(actions, "%d %s %s\n", step.Action.Verb, step.Action.Direction, step.Action.Item)
	}
	sum := sha256.Sum256(actions)
	return hex.EncodeToString(sum[:8])
}

// waitOf returns [Played.Wait].
func waitOf(g Game) time.Duration {
	if g.Status == games.Won {
		for first := range g.Journal.Steps() {
			return first.At
		}
	}
	return 0
}

// selectPlayed begins a query for a student's games. It repeats the conditions of the indexes on
// games, so that SQLite can use them.
func selectPlayed(a Assignment) string {
	return `
	SELECT id, level_hash, status, fog, moves, shortest, route, millis, wait_millis, started, updated FROM games
	WHERE NOT unranked AND NOT as_guest AND player_id = $1 AND ` + a.nameCounts() + ` AND bot = $3 AND ($4 = '' OR level_hash = $4) `
}

func selectWins(a Assignment) string { return selectPlayed(a) + `AND status = 'won' ` }

func scanPlayed(rows result, err error) ([]Played, error) {
	return scanAll(rows, err, func(rows *sql.Rows, p *Played) error {
		var millis, wait, started, ended int64
		err := rows.Scan(&p.ID, &p.LevelHash, &p.Status, &p.Fog, &p.Moves, &p.Shortest, &p.Route, &millis, &wait, &started, &ended)
		p.Elapsed, p.Wait = time.Duration(millis)*time.Millisecond, time.Duration(wait)*time.Millisecond
		p.Started, p.Ended = time.UnixMilli(started), time.UnixMilli(ended)
		return err
	})
}

// BestAndFirstWins returns a student's win with the fewest moves, and up to limit of their earliest
// wins that are within the assignment's limit on moves. Each comes once, oldest first.
func (s *Store) BestAndFirstWins(ctx context.Context, a Assignment, playerID, levelHash string, limit int) ([]Played, error) {
	// SQLite would prepare the statement again each time if its LIMIT were a bare parameter.
	return scanPlayed(s.markReaders.QueryContext(ctx, `
		SELECT * FROM (`+selectWins(a)+`ORDER BY moves, updated, id LIMIT 1) best
		UNION SELECT * FROM (`+selectWins(a)+`AND ($5 = 0 OR moves <= $5) ORDER BY updated, id LIMIT $6 + 0) earliest
		ORDER BY updated, id`, playerID, a.Name, a.Bot, levelHash, a.MaxMoves, limit))
}

// LatestWinID returns the ID of the win that a student made last, or "" if they have none.
func (s *Store) LatestWinID(ctx context.Context, a Assignment, playerID string) (string, error) {
	wins, err := scanPlayed(s.markReaders.QueryContext(ctx, selectWins(a)+`ORDER BY updated DESC, id DESC LIMIT 1`, playerID, a.Name, a.Bot, a.Hash))
	if len(wins) == 0 {
		return "", err
	}
	return wins[0].ID, nil
}

// GamesSinceOpening returns all the games that a student has begun since an assignment opened, oldest first.
func (s *Store) GamesSinceOpening(ctx context.Context, a Assignment, playerID string) ([]Played, error) {
	return scanPlayed(s.markReaders.QueryContext(ctx, selectPlayed(a)+`AND started >= $5 ORDER BY started, id`,
		playerID, a.Name, a.Bot, a.Hash, a.Opens.UnixMilli()))
}

// HasBeenInClass reports whether a player is in a class, or was dropped or moved from it.
func (s *Store) HasBeenInClass(ctx context.Context, classID, playerID string) (found bool, err error) {
	err = s.markReaders.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM students WHERE class_id = $1 AND player_id = $2)
			OR EXISTS (SELECT 1 FROM former_students WHERE class_id = $1 AND player_id = $2)`, classID, playerID).Scan(&found)
	return found, err
}
