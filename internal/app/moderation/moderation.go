// Package moderation is the service with which a teacher runs a lesson: seeing who
// is connected, announcing, pausing, and dealing with one player.
//
// Every method refuses an actor who is not a teacher. A change is stored first, so
// that it survives a restart, and is then sent to the players who are connected.
package moderation

import (
	"context"
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/app/shelf"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// A Service carries out teachers' orders. It is safe for concurrent use.
type Service struct {
	store    *store.Store
	accounts *account.Service
	presence *presence.Registry
	rooms    *room.Hub
	shelf    *shelf.Shelf
}

// New returns the service.
func New(db *store.Store, accounts *account.Service, registry *presence.Registry, rooms *room.Hub, published *shelf.Shelf) *Service {
	return &Service{store: db, accounts: accounts, presence: registry, rooms: rooms, shelf: published}
}

// Everyone takes the place of a class in a call that applies to the whole server.
var Everyone = school.Class{}

// A Connection is one row of [Service.Who].
type Connection struct {
	presence.Row
	// PausedBy lists the pauses that hold the connection. It leaves out those of classes if
	// their names cannot be read.
	PausedBy Pauses
}

// Who lists the connections of a class's students, or of [Everyone].
func (s *Service) Who(ctx context.Context, actor access.Actor, class school.Class) ([]Connection, error) {
	if err := actor.MayTeach(); err != nil {
		return nil, err
	}
	var connections []Connection
	classes := s.classesForNaming(ctx)
	for _, row := range s.presence.Who(ctx) {
		if class == Everyone || slices.Contains(row.Classes, class.ID) {
			connections = append(connections, Connection{row, NamePauses(row.Pauses, classes)})
		}
	}
	return connections, nil
}

// An Observation is what one player is doing at a moment.
type Observation struct {
	Connected bool
	// Game is the zero record if the player is not in a game.
	Game attempt.Record
}

// Observe returns what a player is doing.
func (s *Service) Observe(ctx context.Context, actor access.Actor, who access.Identity) (Observation, error) {
	if err := actor.MayTeach(); err != nil {
		return Observation{}, err
	}
	seen, connected := s.presence.Sight(ctx, who.ID)
	return Observation{Connected: connected, Game: seen.Game}, nil
}

// maxAnnouncement is the widest that an announcement may be, in screen cells.
const maxAnnouncement = 300

// Announce shows a message to a class, or to [Everyone]. It returns the number of
// connections that received it.
func (s *Service) Announce(ctx context.Context, actor access.Actor, class school.Class, text string) (int, error) {
	if err := actor.MayTeach(); err != nil {
		return 0, err
	}
	if styled.Width(text) > maxAnnouncement {
		return 0, safe.Errorf("That is too long to announce. The limit is %d characters.", maxAnnouncement)
	}
	return s.presence.Send(ctx, presence.Order{Kind: presence.Announce, ClassID: class.ID, Text: text}), nil
}
