// Package meeting is the service that decides whom each player may meet: in a lobby, in a
// quick race, in the list of who is online, and by watching.
package meeting

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/levels"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// The refusals for a player who may meet nobody.
const (
	ErrOff     = safe.Error("Meeting other players is turned off on this server. You can still host a room, or join one by its code.")
	ErrNoClass = safe.Error("On this server, students meet only their classmates, and you are in no class. Log in, or enrol in one.")
)

// cacheTime is how long the service goes on using what it has read. Every screen of every lobby
// asks the same questions several times a second.
const cacheTime = time.Second

// readTimeout limits how long a database that is slow can hold up a lobby or a quick race.
const readTimeout = 500 * time.Millisecond

// A Service answers questions about who may meet. It is safe for concurrent use.
type Service struct {
	store    *store.Store
	presence *presence.Registry
	rooms    *room.Hub
	levels   *levels.Service

	defaultReach cache[presence.Reach]
	private      cache[levelTest]
	openRooms    cache[[]room.Listing]
}

// New returns the service.
func New(db *store.Store, registry *presence.Registry, rooms *room.Hub, visibility *levels.Service) *Service {
	return &Service{store: db, presence: registry, rooms: rooms, levels: visibility}
}

// A cache holds one value for cacheTime.
type cache[Value any] struct {
	mu    sync.Mutex // guards the fields below, and is held while the value is read
	value Value
	read  time.Time
}

func (c *cache[Value]) get(read func(last Value) Value) Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.read.IsZero() || time.Since(c.read) >= cacheTime {
		c.value = read(c.value)
		c.read = time.Now()
	}
	return c.value
}

// Reach returns whom players meet. Until a teacher chooses, that is their classmates on a
// server that has classes, and everyone on one that has none.
func (s *Service) Reach(ctx context.Context) presence.Reach {
	if reach := s.presence.ChosenReach(); reach != "" {
		return reach
	}
	return s.defaultReach.get(func(last presence.Reach) presence.Reach {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
		defer cancel()
		switch classes, err := s.store.Classes(ctx); {
		case err != nil:
			return cmp.Or(last, presence.Classmates) // if it has never known, it keeps strangers apart
		case len(classes) > 0:
			return presence.Classmates
		}
		return presence.Everyone
	})
}

// mayMeetAnyone returns the reach, and an error if it leaves the actor nobody to meet.
func (s *Service) mayMeetAnyone(ctx context.Context, actor access.Actor) (presence.Reach, error) {
	switch reach := s.Reach(ctx); {
	case reach == presence.Nobody:
		return reach, ErrOff
	case reach == presence.Classmates && len(actor.Classes) == 0 && !actor.IsTeacher():
		return reach, ErrNoClass
	default:
		return reach, actor.MayPlay()
	}
}

// VenueFor returns where an actor is put for a meeting. className may be empty. It chooses
// among a student's classes, and a teacher needs it to meet a class.
func (s *Service) VenueFor(ctx context.Context, actor access.Actor, meeting room.Meeting, className string) (room.Venue, error) {
	reach, err := s.mayMeetAnyone(ctx, actor)
	switch {
	case err != nil:
		return room.Venue{}, err
	case className != "":
		classID, err := s.classOf(ctx, actor, className)
		return room.Venue{Meeting: meeting, Class: classID}, err
	case reach == presence.Everyone:
		return room.Venue{Meeting: meeting}, nil
	case actor.IsTeacher():
		return room.Venue{}, safe.Errorf("Each class meets apart, so type %s CLASS.", meeting)
	}
	return room.Venue{Meeting: meeting, Class: actor.Classes[0].ID}, nil
}

func (s *Service) classOf(ctx context.Context, actor access.Actor, name string) (id string, err error) {
	class, err := s.store.Class(ctx, name)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return "", err
	case err != nil && actor.IsTeacher():
		return "", safe.Error("There is no class of that name. Type class to list them.")
	case actor.IsTeacher():
		return class.ID, actor.MayTeachClass(class.ID)
	case err != nil || !slices.Contains(actor.ClassIDs(), class.ID):
		return "", safe.Error("You are in no class of that name.")
	}
	return class.ID, nil
}

// MayBeIn returns an error if an actor may not be in a meeting at this moment. Ask again before
// showing them anything new, since a teacher can change the reach or their classes at any time.
func (s *Service) MayBeIn(ctx context.Context, actor access.Actor, venue room.Venue) error {
	reach, err := s.mayMeetAnyone(ctx, actor)
	switch {
	case err != nil || actor.ReachesClass(venue.Class):
		return err
	case venue.Class == "" && reach != presence.Everyone:
		return safe.Errorf("Each class meets apart now. Type %s to join yours.", venue.Meeting)
	case venue.Class != "" && !slices.Contains(actor.ClassIDs(), venue.Class):
		return safe.Error("You are no longer in that class.")
	}
	return nil
}

// OpenRooms lists the rooms that a lobby offers. A class's lobby offers only those that its
// own students host. The caller must not change the list.
func (s *Service) OpenRooms(venue room.Venue) []room.Listing {
	all := s.openRooms.get(func([]room.Listing) []room.Listing { return s.rooms.List(room.Member{}) })
	if venue.Class == "" {
		return all
	}
	var hosted []room.Listing
	for _, listing := range all {
		if slices.Contains(listing.HostClasses, venue.Class) {
			hosted = append(hosted, listing)
		}
	}
	return hosted
}

// A Census counts what is on all of a server's nodes.
type Census struct {
	// Online counts people, however many connections each has. Rooms counts the rooms that are listed.
	Online, Rooms int
}

// Census takes the same time however many are online.
func (s *Service) Census() Census {
	return Census{Online: s.presence.Count(), Rooms: s.rooms.CountListed()}
}
