package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A playerTable says how a merge moves the rows of a table that has a player_id column.
type playerTable struct {
	name string
	// key lists the columns that, with player_id, identify a row. It is empty if two players' rows cannot clash.
	key []string
	// better is the condition under which the departing player's row, d, replaces the remaining
	// player's row with the same key, r. If it is empty, r always stays.
	better string
}

// playerTables lists every table that refers to a player, apart from student_records.
var playerTables = []playerTable{
	{name: "games"},
	{name: "team_players"},
	{name: "chat"},
	{name: "hand_ins"}, // renumberHandIns has made the versions differ
	{name: "merged_players"},
	{name: "published"}, // renameClashingLevels has made the keys differ
	{name: "published_looks", key: []string{"name_key", "teacher_id"}},
	{name: "logouts", key: []string{"login"}},
	{name: "player_keys", key: []string{"fingerprint"}},
	{name: "attempt_counts", key: []string{"level_name", "bot", "level_hash"}}, // addAttempts has summed them
	{name: "bests", key: []string{"level_hash", "bot"}, better: `(d.forfeit, d.moves, d.ranked_millis) < (r.forfeit, r.moves, r.ranked_millis)`},
	{name: "students", key: []string{"class_id"}, better: `r.section = ''`},
	{name: "former_students", key: []string{"class_id"}, better: `r.section = ''`},
	{name: "extensions", key: []string{"class_id", "level"}, better: `d.due > r.due`},
	{name: "overrides", key: []string{"class_id", "level"}, better: `r.hundredths IS NULL AND NOT r.excused AND (d.hundredths IS NOT NULL OR d.excused)`},
}

// The statements of a merge take the departing player's ID as $1, and the remaining player's as $2.
const (
	addAttempts = `
		INSERT INTO attempt_counts (player_id, level_name, bot, level_hash, attempts)
		SELECT $2, level_name, bot, level_hash, attempts FROM attempt_counts WHERE player_id = $1
		ON CONFLICT (player_id, level_name, bot, level_hash) DO UPDATE SET attempts = attempt_counts.attempts + excluded.attempts`
	keepOrders = `
		UPDATE players SET
			banned = banned OR (SELECT d.banned FROM players d WHERE d.id = $1),
			muted = muted OR (SELECT d.muted FROM players d WHERE d.id = $1)
		WHERE id = $2`
	renumberHandIns = `
		UPDATE hand_ins AS d SET version = version + COALESCE((
			SELECT MAX(r.version) FROM hand_ins r WHERE r.player_id = $2 AND r.class_id = d.class_id AND r.level = d.level), 0)
		WHERE d.player_id = $1`
	rememberID = `INSERT INTO merged_players (old_id, player_id) VALUES ($1, $2)`
	// A member of a class under one name is no former student of it under the other.
	dropFormer = `
		DELETE FROM former_students WHERE player_id IN ($1, $2) AND class_id IN (SELECT class_id FROM students WHERE player_id IN ($1, $2))`
)

// statements returns the SQL that moves the table's rows. Those that it leaves are deleted with the departing player.
func (t playerTable) statements() []string {
	move := `UPDATE ` + t.name + ` AS d SET player_id = $2 WHERE d.player_id = $1`
	if len(t.key) == 0 {
		return []string{move}
	}
	var sameKey strings.Builder
	for _, column := range t.key {
		fmt.Fprintf(&sameKey, " AND d.%s = r.%[1]s", column)
	}
	move += ` AND NOT EXISTS (SELECT 1 FROM ` + t.name + ` r WHERE r.player_id = $2` + sameKey.String() + `)`
	if t.better == "" {
		return []string{move}
	}
	return []string{
		`DELETE FROM ` + t.name + ` AS r WHERE r.player_id = $2 AND EXISTS (
			SELECT 1 FROM ` + t.name + ` d WHERE d.player_id = $1` + sameKey.String() + ` AND ` + t.better + `)`,
		move,
	}
}

// A RenamedLevel is a published level that a merge renamed. Both are the last part of the name.
type RenamedLevel struct{ Old, New string }

// MergePlayers gives everything that one player has to another, and deletes the first, in one
// transaction. The remaining player keeps their name and pass, and the gaps in their record are filled.
//
// If both have published a level under one name, the departing player's is renamed. If it cannot be,
// because it is assigned, the error is [ErrAssigned]. If either player is gone, it is [ErrNotFound].
func (s *Store) MergePlayers(ctx context.Context, departingID, remainingID string) (renamed []RenamedLevel, err error) {
	statements := []string{keepOrders, addAttempts, renumberHandIns, dropFormer}
	for _, table := range playerTables {
		statements = append(statements, table.statements()...)
	}
	statements = append(statements, rememberID)
	err = s.write(ctx, func(tx *transaction) (err error) {
		// Changing a unique column locks the row, so that no other node adds a game that the merge would miss.
		if _, err := tx.exec(`UPDATE players SET upper_key = '#' || id WHERE id = $1`, departingID); err != nil {
			return err
		}
		if err := tx.mergeRecords(departingID, remainingID); err != nil {
			return err
		}
		if renamed, err = tx.renameClashingLevels(departingID, remainingID); err != nil {
			return err
		}
		for _, statement := range statements {
			if _, err := tx.exec(statement, departingID, remainingID); err != nil {
				return err
			}
		}
		if _, err := tx.exec(`DELETE FROM players WHERE id = $1`, departingID); err != nil {
			return err
		}
		return tx.movePublished()
	})
	return renamed, err
}

// mergeRecords saves the joint record for both players, so that the classes of both show it.
func (tx *transaction) mergeRecords(departingID, remainingID string) error {
	var joint StudentRecord
	for _, id := range []string{remainingID, departingID} {
		var r StudentRecord
		if err := tx.queryRow(selectRecord, id).Scan(r.fields()...); err != nil {
			return translateNoRows(err)
		}
		joint = joint.Or(r)
	}
	if joint == (StudentRecord{}) {
		return nil
	}
	if err := tx.saveRecord(departingID, joint); err != nil {
		return err
	}
	return tx.saveRecord(remainingID, joint)
}

// renameClashingLevels adds a number to each of the departing player's levels whose name the other has used too.
func (tx *transaction) renameClashingLevels(departingID, remainingID string) (renamed []RenamedLevel, err error) {
	type level struct {
		authorID, key, name string
		assigned            bool
	}
	rows, err := tx.query(`SELECT player_id, name_key, name, `+isAssigned+` FROM published WHERE player_id IN ($1, $2) ORDER BY name_key`, departingID, remainingID)
	levels, err := scanAll(rows, err, func(rows *sql.Rows, l *level) error { return rows.Scan(&l.authorID, &l.key, &l.name, &l.assigned) })
	if err != nil {
		return nil, err
	}
	for i, l := range levels {
		if l.authorID != departingID || !slices.ContainsFunc(levels, func(other level) bool { return other.key == l.key && other.authorID == remainingID }) {
			continue
		}
		if l.assigned {
			return nil, ErrAssigned
		}
		ending := ""
		for number := 2; slices.ContainsFunc(levels, func(other level) bool { return other.key == l.key+ending }); number++ {
			ending = "-" + strconv.Itoa(number)
		}
		levels[i].key += ending
		if _, err := tx.exec(`UPDATE published SET name_key = $3, name = $4 WHERE player_id = $1 AND name_key = $2`, departingID, l.key, l.key+ending, l.name+ending); err != nil {
			return nil, err
		}
		renamed = append(renamed, RenamedLevel{l.name, l.name + ending})
	}
	return renamed, nil
}

// OverriddenClasses names the classes in which a teacher has set or excused one of a player's marks.
func (s *Store) OverriddenClasses(ctx context.Context, playerID string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT name FROM classes WHERE id IN (SELECT class_id FROM overrides WHERE player_id = $1 AND (hundredths IS NOT NULL OR excused))
		ORDER BY name_key`, playerID)
	return scanAll(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
}

// HasGames reports whether any game of a player's is saved.
func (s *Store) HasGames(ctx context.Context, playerID string) (has bool, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM games WHERE player_id = $1)`, playerID).Scan(&has)
	return has, err
}

// currentID is SQL for the ID that the player $1 has now, after any merge.
const currentID = `COALESCE((SELECT player_id FROM merged_players WHERE old_id = $1), $1)`
