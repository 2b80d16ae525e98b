package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"warren/internal/play/catalog"
)

// A Review says what teachers have decided about a published level.
type Review string

// The reviews.
const (
	Waiting  Review = "waiting"
	Approved Review = "approved"
	Rejected Review = "rejected"
)

// A PublishedID identifies a published level, whatever its version and its author's name.
type PublishedID struct {
	AuthorID string
	// Key is the last part of the level's name, in small letters.
	Key string
}

// A PublishedLevel describes a level that a player has published.
type PublishedLevel struct {
	PublishedID
	// Author is the author's name now. The level's full name is Folder and then Name.
	Author, Folder, Name string
	Review               Review
	Hash                 string
	// Size is the number of bytes in the file that was sent.
	Size    int
	Updated time.Time
}

// A Quota is an amount of published levels.
type Quota struct{ Levels, Bytes int }

func (q Quota) exceeds(limit Quota) bool { return q.Levels > limit.Levels || q.Bytes > limit.Bytes }

// A Publication is a new level, or a new version of one.
type Publication struct {
	PublishedID
	Folder, Name string
	Entry        catalog.Entry
	Source       string
	Size         int
	// Overhead is what the level costs the server beyond its text, in bytes.
	Overhead int
	// PerPlayer and PerServer are the limits that the publication must keep to. The first counts the
	// bytes that were sent. The second counts those that are stored and the overhead, since a small file can draw a large map.
	PerPlayer, PerServer Quota
}

// The refusals of [Store.Publish] and [Store.Unpublish].
var (
	ErrPlayerQuota = errors.New("the player's quota is used up")
	ErrServerQuota = errors.New("the server's quota is used up")
	ErrAssigned    = errors.New("the level is assigned to a class")
)

// isAssigned is a condition on a row of the published table.
const isAssigned = `EXISTS (SELECT 1 FROM assignments a WHERE a.level_name = published.folder || published.name AND NOT a.withdrawn)`

// Publish stores a level as waiting for review, in place of any earlier version. A new file for
// the same level keeps its review. If the author has published the same source under that name
// already, it changes nothing and reports false.
func (s *Store) Publish(ctx context.Context, p Publication) (changed bool, err error) {
	form := string(p.Entry.Stored())
	footprint := len(form) + len(p.Source) + p.Overhead
	err = s.write(ctx, func(tx *transaction) error {
		changed = false
		// This locks the player's row, so that two nodes cannot both take the last of a quota.
		if found, err := tx.exec(`UPDATE players SET created = created WHERE id = $1`, p.AuthorID); err != nil {
			return err
		} else if found == 0 {
			return ErrNotFound
		}
		var same, assigned bool
		err := tx.queryRow(`SELECT
			EXISTS (SELECT 1 FROM published WHERE player_id = $1 AND name_key = $2 AND hash = $3 AND source = $4),
			EXISTS (SELECT 1 FROM published WHERE player_id = $1 AND name_key = $2 AND `+isAssigned+`)`,
			p.AuthorID, p.Key, p.Entry.Hash, p.Source).Scan(&same, &assigned)
		switch {
		case err != nil || same:
			return err
		case assigned:
			return ErrAssigned
		}
		if err := tx.checkUnassigned(p.Folder + p.Name); err != nil {
			return err
		}
		if err := tx.checkQuotas(p, footprint); err != nil {
			return err
		}
		changed = true
		_, err = tx.exec(`
			INSERT INTO published (player_id, name_key, folder, name, state, hash, size, updated, form, source, footprint)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
			ON CONFLICT (player_id, name_key) DO UPDATE SET
				folder = $3, name = $4, state = CASE WHEN published.hash = $6 THEN published.state ELSE $5 END,
				hash = $6, size = $7, updated = $8, form = $9, source = $10, footprint = $11`,
			p.AuthorID, p.Key, p.Folder, p.Name, string(Waiting), p.Entry.Hash, p.Size, time.Now().UnixMilli(), form, p.Source, footprint)
		return err
	})
	return changed && err == nil, err
}

// checkUnassigned returns [ErrAssigned] if an assignment has a name, in any letter case. The level
// that had the name may have gone with its author. SQLite can fold only ASCII, so Go compares them.
func (tx *transaction) checkUnassigned(name string) error {
	rows, err := tx.query(`SELECT DISTINCT level_name FROM assignments WHERE NOT withdrawn AND LOWER(level_name) LIKE 'by/%'`)
	names, err := scanAll(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
	key := catalog.NameKey(name)
	if slices.ContainsFunc(names, func(assigned string) bool { return catalog.NameKey(assigned) == key }) {
		return ErrAssigned
	}
	return err
}

func (tx *transaction) checkQuotas(p Publication, footprint int) error {
	var own, all Quota // as they would be afterwards
	err := tx.queryRow(`
		SELECT 1 + COUNT(*) FILTER (WHERE player_id = $1), COALESCE(SUM(size) FILTER (WHERE player_id = $1), 0), 1 + COUNT(*), COALESCE(SUM(footprint), 0)
		FROM published WHERE NOT (player_id = $1 AND name_key = $2)`, p.AuthorID, p.Key).Scan(&own.Levels, &own.Bytes, &all.Levels, &all.Bytes)
	own.Bytes, all.Bytes = own.Bytes+p.Size, all.Bytes+footprint
	switch {
	case err != nil:
		return err
	case own.exceeds(p.PerPlayer):
		return ErrPlayerQuota
	case all.exceeds(p.PerServer):
		return ErrServerQuota
	}
	return nil
}

// Unpublish deletes a published level, unless it is assigned to a class.
func (s *Store) Unpublish(ctx context.Context, id PublishedID) error {
	return s.write(ctx, func(tx *transaction) error {
		var assigned bool
		err := tx.queryRow(`SELECT `+isAssigned+` FROM published WHERE player_id = $1 AND name_key = $2`, id.AuthorID, id.Key).Scan(&assigned)
		if err != nil {
			return translateNoRows(err)
		} else if assigned {
			return ErrAssigned
		}
		if _, err := tx.exec(`DELETE FROM published WHERE player_id = $1 AND name_key = $2`, id.AuthorID, id.Key); err != nil {
			return err
		}
		return tx.ageLooks(id)
	})
}

// lookLife is how long teachers' looks at a level are kept after it is deleted.
const lookLife = 30 * 24 * time.Hour

// ageLooks notes that a level has been deleted, and prunes the looks at those that went long ago.
func (tx *transaction) ageLooks(id PublishedID) error {
	now := time.Now()
	if _, err := tx.exec(`UPDATE published_looks SET deleted = $3 WHERE player_id = $1 AND name_key = $2`, id.AuthorID, id.Key, now.UnixMilli()); err != nil {
		return err
	}
	_, err := tx.exec(`
		DELETE FROM published_looks WHERE deleted < $1 AND NOT EXISTS (
			SELECT 1 FROM published p WHERE p.player_id = published_looks.player_id AND p.name_key = published_looks.name_key)`,
		now.Add(-lookLife).UnixMilli())
	return err
}

// An AssignedLevel is a published level that a class has been set.
type AssignedLevel struct{ Class, Level string }

// AssignedLevelsOf lists the assignments of the levels that a player has published.
func (s *Store) AssignedLevelsOf(ctx context.Context, authorID string) ([]AssignedLevel, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT DISTINCT c.name, a.level_name FROM published p JOIN assignments a ON a.level_name = p.folder || p.name JOIN classes c ON c.id = a.class_id
		WHERE p.player_id = $1 AND NOT a.withdrawn ORDER BY c.name, a.level_name`, authorID)
	return scanAll(rows, err, func(rows *sql.Rows, l *AssignedLevel) error { return rows.Scan(&l.Class, &l.Level) })
}

// PublishedLevels describes all the published levels. Those that are assigned come first.
func (s *Store) PublishedLevels(ctx context.Context) ([]PublishedLevel, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT player_id, name_key, p.name, folder, published.name, state, hash, size, updated
		FROM published JOIN players p ON p.id = player_id ORDER BY `+isAssigned+` DESC, updated, player_id`)
	return scanAll(rows, err, func(rows *sql.Rows, l *PublishedLevel) error {
		var updated int64
		err := rows.Scan(&l.AuthorID, &l.Key, &l.Author, &l.Folder, &l.Name, &l.Review, &l.Hash, &l.Size, &updated)
		l.Updated = time.UnixMilli(updated)
		return err
	})
}

// PublishedForm returns the stored form of one version of a published level, or [ErrNotFound].
func (s *Store) PublishedForm(ctx context.Context, id PublishedID, hash string) (form []byte, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT form FROM published WHERE player_id = $1 AND name_key = $2 AND hash = $3`, id.AuthorID, id.Key, hash).Scan(&form)
	return form, translateNoRows(err)
}

// PublishedSource returns the file of one version of a published level, or [ErrNotFound].
func (s *Store) PublishedSource(ctx context.Context, id PublishedID, hash string) (source string, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT source FROM published WHERE player_id = $1 AND name_key = $2 AND hash = $3`, id.AuthorID, id.Key, hash).Scan(&source)
	return source, translateNoRows(err)
}

// NoteLook records the version of a published level that a teacher has just looked at.
func (s *Store) NoteLook(ctx context.Context, teacherID string, id PublishedID, hash string) error {
	return s.writeOne(ctx, `
		INSERT INTO published_looks (player_id, name_key, teacher_id, hash) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player_id, name_key, teacher_id) DO UPDATE SET hash = $4`, id.AuthorID, id.Key, teacherID, hash)
}

// LastLook returns the hash that [Store.NoteLook] last recorded, or "" if the teacher has never looked.
func (s *Store) LastLook(ctx context.Context, teacherID string, id PublishedID) (hash string, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT hash FROM published_looks WHERE player_id = $1 AND name_key = $2 AND teacher_id = $3`,
		id.AuthorID, id.Key, teacherID).Scan(&hash)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return hash, err
}

// SetReview records a teacher's decision about one version of a published level. It returns
// [ErrNotFound] if that is no longer the current version. An approval brings up to date any look
// that the teacher has had. A rejection does not, since it needs no sight of the level.
func (s *Store) SetReview(ctx context.Context, teacherID string, id PublishedID, hash string, review Review) error {
	return s.write(ctx, func(tx *transaction) error {
		found, err := tx.exec(`UPDATE published SET state = $4 WHERE player_id = $1 AND name_key = $2 AND hash = $3`, id.AuthorID, id.Key, hash, string(review))
		if err != nil {
			return err
		} else if found == 0 {
			return ErrNotFound
		}
		if review == Approved {
			_, err = tx.exec(`UPDATE published_looks SET hash = $4 WHERE player_id = $1 AND name_key = $2 AND teacher_id = $3`, id.AuthorID, id.Key, teacherID, hash)
		}
		return err
	})
}

// movePublished moves published levels to the folders for their authors' present names. One that
// is assigned stays where it is, because the assignment finds it by name.
func (tx *transaction) movePublished() error {
	const folder = `(SELECT REPLACE($1, '*', p.name) FROM players p WHERE p.id = published.player_id)`
	_, err := tx.exec(`UPDATE published SET folder = `+folder+` WHERE folder <> `+folder+` AND NOT `+isAssigned, catalog.PublishedFolder("*"))
	return err
}
