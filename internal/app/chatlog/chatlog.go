// Package chatlog is the service that keeps what players say for a week, for teachers to read.
package chatlog

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/store"
)

const (
	// Days is how long a message is kept.
	Days = 7
	// MaxMessages limits the log. Past it, the oldest messages go early.
	MaxMessages = 100_000

	trimInterval = time.Minute
)

// A Service is the log of chat. It is safe for concurrent use.
type Service struct {
	store *store.Store
	log   *slog.Logger
}

// New returns the service.
func New(db *store.Store, log *slog.Logger) *Service { return &Service{store: db, log: log} }

// A Place is the room in which something is said.
type Place struct {
	// Code is the room's code, and ClassID its class if it has one.
	Code, ClassID string
}

// Add records what an actor has said.
func (s *Service) Add(ctx context.Context, actor access.Actor, place Place, text string) error {
	message := store.ChatMessage{Said: time.Now(), Room: place.Code, ClassID: place.ClassID, Name: actor.Name, Text: text}
	switch {
	case actor.Named:
		message.PlayerID = actor.ID
	case !actor.IsTeacher():
		message.GuestID = actor.ID
	}
	return s.store.AddChat(ctx, message)
}

// Adopt puts what a guest has said under the name that they have just taken.
func (s *Service) Adopt(ctx context.Context, guest, player access.Identity) error {
	return s.store.AdoptChat(ctx, guest.ID, player.ID)
}

// A Message is one row of the log. Scripts read it as JSON.
type Message struct {
	Time time.Time `json:"time"`
	Room string    `json:"room"`
	// Name is the name that the message was said under, and Player the speaker's stored name
	// now. Player is empty for a guest or a teacher.
	Name   string `json:"name"`
	Player string `json:"player"`
	Guest  bool   `json:"guest"`
	Text   string `json:"text"`
}

// Speaker gives the name that the room saw, and the one that a teacher needs for a mute if that differs.
func (m Message) Speaker() string {
	switch {
	case m.Player != "" && m.Player != m.Name:
		return m.Name + " (now " + m.Player + ")"
	case m.Player == "" && m.Guest:
		return m.Name + " (guest)"
	}
	return m.Name
}

// Read returns the log for a teacher, oldest first. For any class but the zero one, it returns
// all that was said in that class's rooms, and in any room in which one of its students spoke. A teacher who
// is not an administrator gets only what was said in their classes' rooms, and what their students said in
// rooms that have no class.
func (s *Service) Read(ctx context.Context, actor access.Actor, class school.Class) ([]Message, error) {
	if err := actor.MayTeachClassOrAll(class.ID); err != nil {
		return nil, err
	}
	stored, err := s.store.Chat(ctx, oldestKept(), class.ID)
	stored = slices.DeleteFunc(stored, func(m store.ChatMessage) bool {
		if m.ClassID != "" {
			return !actor.ReachesClass(m.ClassID)
		}
		return !actor.ReachesPlayer(m.PlayerID)
	})
	messages := make([]Message, len(stored))
	for i, m := range stored {
		messages[i] = Message{
			Time: m.Said.Truncate(time.Second), Room: m.Room, Name: m.Name, Player: m.PlayerName, Guest: m.GuestID != "", Text: m.Text,
		}
	}
	return messages, err
}

func oldestKept() time.Time { return time.Now().Add(-Days * 24 * time.Hour) }

// KeepTrimmed deletes the messages that are too old or too many, until ctx ends.
func (s *Service) KeepTrimmed(ctx context.Context) {
	for ticks := time.Tick(trimInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if err := s.store.TrimChat(ctx, oldestKept(), MaxMessages); err != nil {
				s.log.Error("cannot delete old chat", "cause", err)
			}
		}
	}
}
