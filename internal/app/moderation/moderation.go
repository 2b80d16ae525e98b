// Package moderation is the service with which a teacher runs a lesson: seeing who
// is connected, announcing, pausing, and dealing with one player.
//
// Every method refuses an actor who is not a teacher, and applies only to the classes and players
// whom the teacher reaches. A change is stored first, so that it survives a restart, and is then sent to the players who are connected.
package moderation

import (
	"context"
	"slices"
	"strings"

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
	school   *school.Service
	presence *presence.Registry
	rooms    *room.Hub
	shelf    *shelf.Shelf
}

// New returns the service.
func New(db *store.Store, accounts *account.Service, classes *school.Service, registry *presence.Registry, rooms *room.Hub, published *shelf.Shelf) *Service {
	return &Service{store: db, accounts: accounts, school: classes, presence: registry, rooms: rooms, shelf: published}
}

// Everyone takes the place of a class in a call that applies to the whole server. For a teacher
// who is not an administrator, it stands for all of their classes.
var Everyone = school.Class{}

const errNoClasses = safe.Error("You have no classes yet. Type class new NAME to make one.")

// audience returns the IDs of the classes that a teacher's order is for, or none if it is
// for the whole server.
func audience(actor access.Actor, class school.Class) ([]string, error) {
	switch {
	case class != Everyone:
		return []string{class.ID}, actor.MayTeachClass(class.ID)
	case !actor.OwnClassesOnly:
		return nil, actor.MayTeach()
	case len(actor.OwnClasses()) == 0:
		return nil, errNoClasses
	}
	return actor.OwnClassIDs(), nil
}

// A Connection is one row of [Service.Who].
type Connection struct {
	presence.Row
	// PausedBy lists the pauses that hold the connection. It leaves out those of classes if
	// their names cannot be read.
	PausedBy Pauses
}

// Who lists the connections of a class's students, or of [Everyone].
func (s *Service) Who(ctx context.Context, actor access.Actor, class school.Class) ([]Connection, error) {
	if err := actor.MayTeachClassOrAll(class.ID); err != nil {
		return nil, err
	}
	var connections []Connection
	classes := s.classesForNaming(ctx)
	for _, row := range s.presence.Who(ctx) {
		isReached := row.ID == actor.ID || actor.ReachesClass(row.Classes...)
		if (class == Everyone && isReached) || slices.Contains(row.Classes, class.ID) {
			connections = append(connections, Connection{row, namePausesFor(actor, row.Pauses, classes)})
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
	if err := actor.MayModerate(who.ID); err != nil {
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
	classIDs, err := audience(actor, class)
	if err != nil {
		return 0, err
	}
	if strings.TrimSpace(styled.Clean(text)) == "" {
		return 0, safe.Error("There is nothing to announce.")
	}
	if styled.Width(text) > maxAnnouncement {
		return 0, safe.Errorf("That is too long to announce. The limit is %d characters.", maxAnnouncement)
	}
	return s.presence.Send(ctx, presence.Order{Kind: presence.Announce, AnyClass: classIDs, Text: text}), nil
}
