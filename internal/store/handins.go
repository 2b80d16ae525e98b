package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"warren/internal/play/grading"
)

// A HandIn describes one version of a student's program, without its files.
type HandIn struct {
	ID string
	// ClassID and Key say which assignment it is for.
	ClassID, Key     string
	PlayerID, Player string
	Version          int
	Time             time.Time
	Files, Size      int
	Language         grading.Language
	// Hash is for the receipt. TextHash is the same for hand-ins that differ only in line ends and file names.
	Hash, TextHash string
	// Grading is zero until a grader has reported on it.
	Grading Grading
}

// AddHandIn stores a program as the student's next version, whose number it returns. It then deletes their
// oldest versions until there are no more than limit, but never the one with keepID.
func (s *Store) AddHandIn(ctx context.Context, h HandIn, program grading.Program, limit int, keepID string) (version int, err error) {
	encoded, err := json.Marshal(program)
	if err != nil {
		return 0, err
	}
	const theirs = ` FROM hand_ins WHERE class_id = $1 AND level = $2 AND player_id = $3`
	text := string(encoded)
	err = s.write(ctx, func(tx *transaction) error {
		// This locks the player's row, so that two nodes cannot give out the same number.
		var playerID string
		if err := tx.queryRow(`UPDATE players SET muted = muted WHERE id = `+currentID+` RETURNING id`, h.PlayerID).Scan(&playerID); err != nil {
			return translateNoRows(err)
		}
		var kept int
		if err := tx.queryRow(`SELECT COALESCE(MAX(version), 0) + 1, COUNT(*)`+theirs, h.ClassID, h.Key, playerID).Scan(&version, &kept); err != nil {
			return err
		}
		_, err := tx.exec(`DELETE FROM hand_ins WHERE id IN (SELECT id`+theirs+` AND id <> $4 ORDER BY made, version LIMIT $5)`,
			h.ClassID, h.Key, playerID, keepID, max(kept+1-limit, 0))
		if err != nil {
			return err
		}
		_, err = tx.exec(`
			INSERT INTO hand_ins (id, class_id, level, player_id, version, made, files, size, language, hash, text_hash, program)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
			h.ID, h.ClassID, h.Key, playerID, version, h.Time.UnixMilli(), h.Files, h.Size, string(h.Language), h.Hash, h.TextHash, text)
		return err
	})
	return version, err
}

func (s *Store) readHandIns(ctx context.Context, condition string, args ...any) ([]HandIn, error) {
	rows, err := s.markReaders.QueryContext(ctx, `
		SELECT h.id, h.class_id, h.level, h.player_id, p.name, h.version, h.made, h.files, h.size, h.language, h.hash, h.text_hash,
			COALESCE(g.terms, ''), g.graded, COALESCE(g.built, FALSE), COALESCE(g.won, 0), COALESCE(g.billionths, 0)
		FROM hand_ins h JOIN players p ON p.id = h.player_id LEFT JOIN gradings g ON g.hand_in_id = h.id
		WHERE `+condition+` ORDER BY h.made, h.version`, args...)
	return scanAll(rows, err, func(rows *sql.Rows, h *HandIn) error {
		var made, graded sql.NullInt64
		g := &h.Grading
		err := rows.Scan(&h.ID, &h.ClassID, &h.Key, &h.PlayerID, &h.Player, &h.Version, &made, &h.Files, &h.Size, &h.Language, &h.Hash, &h.TextHash,
			&g.Terms, &graded, &g.Built, &g.Won, &g.Share)
		h.Time, g.Time, g.Share = timeOrZero(made), timeOrZero(graded), g.Share/billion
		return err
	})
}

// HandIns returns a student's versions for an assignment, oldest first.
func (s *Store) HandIns(ctx context.Context, a Assignment, playerID string) ([]HandIn, error) {
	return s.readHandIns(ctx, `h.class_id = $1 AND h.level = $2 AND h.player_id = $3`, a.ClassID, a.Key(), playerID)
}

// AllHandIns returns every version for an assignment, oldest first, those of former students included.
func (s *Store) AllHandIns(ctx context.Context, a Assignment) ([]HandIn, error) {
	return s.readHandIns(ctx, `h.class_id = $1 AND h.level = $2`, a.ClassID, a.Key())
}

// HandIn returns the version that has an ID, or [ErrNotFound].
func (s *Store) HandIn(ctx context.Context, id string) (HandIn, error) {
	found, err := s.readHandIns(ctx, `h.id = $1`, id)
	if err != nil {
		return HandIn{}, err
	} else if len(found) == 0 {
		return HandIn{}, ErrNotFound
	}
	return found[0], nil
}

// Program returns a hand-in's files as they came, or [ErrNotFound].
func (s *Store) Program(ctx context.Context, handInID string) (program grading.Program, err error) {
	var encoded []byte
	if err := s.readers.QueryRowContext(ctx, `SELECT program FROM hand_ins WHERE id = $1`, handInID).Scan(&encoded); err != nil {
		return program, translateNoRows(err)
	}
	err = json.Unmarshal(encoded, &program)
	return program, err
}
