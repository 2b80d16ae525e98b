package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// chatFormat is the first format of the database that has the chat table.
const chatFormat = 6

// A ChatMessage is one thing that someone said in a room.
type ChatMessage struct {
	Said time.Time
	// Room is the room's code, and ClassID its class if it has one.
	Room, ClassID string
	// A teacher has neither a PlayerID nor a GuestID. A guest who has since taken a name has both.
	PlayerID, GuestID string
	// Name is the name that the message was said under.
	Name string
	// PlayerName is the player's name now. It is set only in a message that has been read.
	PlayerName string
	Text       string
}

// AddChat stores a message.
func (s *Store) AddChat(ctx context.Context, m ChatMessage) error {
	return s.writeOne(ctx, `INSERT INTO chat (said, room, class_id, player_id, guest_id, name, text) VALUES ($1, $2, $3, NULLIF($4, ''), $5, $6, $7)`,
		m.Said.UnixMicro(), m.Room, m.ClassID, m.PlayerID, m.GuestID, m.Name, m.Text)
}

// AdoptChat makes a guest's messages a player's, so that they are deleted with that player.
func (s *Store) AdoptChat(ctx context.Context, guestID, playerID string) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(`UPDATE chat SET player_id = $1 WHERE guest_id = $2`, playerID, guestID)
		return err
	})
}

// Chat returns the messages from a time on, oldest first. If classID is not empty, it returns only
// those of the class's rooms, and of the rooms in which any of its students spoke.
func (s *Store) Chat(ctx context.Context, since time.Time, classID string) ([]ChatMessage, error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT c.said, c.room, c.class_id, COALESCE(c.player_id, ''), c.guest_id, c.name, COALESCE(p.name, ''), c.text
		FROM chat c LEFT JOIN players p ON p.id = c.player_id
		WHERE c.said >= $1 AND ($2 = '' OR c.class_id = $2 OR c.room IN (
			SELECT spoken.room FROM students s JOIN chat spoken ON spoken.player_id = s.player_id WHERE s.class_id = $2))
		ORDER BY c.said`, since.UnixMicro(), classID)
	return scanAll(rows, err, func(rows *sql.Rows, m *ChatMessage) error {
		var said int64
		err := rows.Scan(&said, &m.Room, &m.ClassID, &m.PlayerID, &m.GuestID, &m.Name, &m.PlayerName, &m.Text)
		m.Said = time.UnixMicro(said)
		return err
	})
}

// TrimChat deletes the messages from before a time, and the oldest of any that are over a limit.
func (s *Store) TrimChat(ctx context.Context, before time.Time, limit int) error {
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(`DELETE FROM chat WHERE said < $1 OR said < (SELECT said FROM chat ORDER BY said DESC LIMIT 1 OFFSET $2)`,
			before.UnixMicro(), limit-1)
		return err
	})
}

// eraseChat deletes the chat from a SQLite file that is not in use, and overwrites the space that it took.
func eraseChat(ctx context.Context, path string) error {
	db, err := openSQLite(path, "_pragma=secure_delete(ON)", 1)
	if err != nil {
		return err
	}
	if schemaVersion(ctx, db) >= chatFormat {
		_, err = db.ExecContext(ctx, `DELETE FROM chat`)
	}
	return errors.Join(err, db.Close())
}
