package app

import (
	"context"
	"errors"

	"warren/internal/app/lesson"
	"warren/internal/app/room"
	"warren/internal/text/safe"
)

const errOnlyInFog = safe.Error("That level is assigned to you in fog, so only your teacher can open a room for it.")

// A Role is what a player does in a room.
type Role int

// The roles.
const (
	AsPlayer Role = iota
	AsWatcher
	AsBot
)

// member returns the player as a room would seat them.
func (p *Player) member(role Role) room.Member {
	member := room.MemberOf(p.Actor())
	member.Watcher, member.Bot, member.HeldLevels = role == AsWatcher, role == AsBot, p.heldLevels
	return member
}

// readHeldLevels updates p.heldLevels. If the database fails, they stay as they were.
func (p *Player) readHeldLevels(ctx context.Context) {
	if names, err := p.services.School.HeldLevelsForRooms(ctx, p.current); err != nil {
		p.logFailure(ctx, "cannot read tasks", err)
	} else {
		p.heldLevels = names
	}
}

// newMember is like member, but first checks that the player may play, and brings their
// held levels up to date.
func (p *Player) newMember(ctx context.Context, role Role) (room.Member, error) {
	if err := p.MayPlay(); err != nil {
		return room.Member{}, err
	}
	p.readHeldLevels(ctx)
	return p.member(role), nil
}

// Rooms lists the open rooms whose levels the player may see.
func (p *Player) Rooms(ctx context.Context) ([]room.Listing, error) {
	member, err := p.newMember(ctx, AsPlayer)
	if err != nil {
		return nil, err
	}
	return p.services.Rooms.List(member), nil
}

// FindCourse is like [levels.Service.FindCourse], but refuses a level that is assigned to the player in fog.
func (p *Player) FindCourse(ctx context.Context, name string) (room.Course, error) {
	course, err := p.services.Levels.FindCourse(ctx, p.Actor(), name)
	if err != nil || course.IsChase() {
		return course, err
	}
	if !p.Actor().IsTeacher() {
		if conditions, err := p.services.School.ConditionsFor(ctx, p.Actor(), course.Name); err != nil {
			return room.Course{}, err
		} else if conditions.Fog {
			return room.Course{}, errOnlyInFog
		}
	}
	p.noteLook(ctx, course.Entry)
	return course, nil
}

// Host opens a room, with the player as its host. In a class's room, the teacher only watches.
func (p *Player) Host(ctx context.Context, course room.Course, settings room.Settings, role Role) (*Seat, error) {
	if settings.Class != "" {
		if err := lesson.ReserveForClass(p.Actor(), &course, &settings); err != nil {
			return nil, err
		}
		role = AsWatcher
	}
	member, err := p.newMember(ctx, role)
	if err != nil {
		return nil, err
	}
	return p.addSeat(p.services.Rooms.Open(member, course, settings, p.client.Wake))
}

// Join takes a seat in the room that has a code.
func (p *Player) Join(ctx context.Context, code string, role Role) (*Seat, error) {
	member, err := p.newMember(ctx, role)
	if err != nil {
		return nil, err
	}
	seat, err := p.addSeat(p.services.Rooms.Join(code, member, p.client.Wake))
	if err != nil {
		room.DelayRefusal(ctx)
		return nil, err
	}
	return seat, nil
}

// Rejoin takes back a seat that was kept for the player. A teacher who has none comes in to watch.
func (p *Player) Rejoin(ctx context.Context, rejoinCode string) (*Seat, error) {
	member, err := p.newMember(ctx, AsPlayer)
	if err != nil {
		return nil, err
	}
	seat, err := p.addSeat(p.services.Rooms.Rejoin(rejoinCode, member, p.client.Wake))
	if err != nil {
		if !errors.Is(err, room.ErrOutOfReach) {
			room.DelayRefusal(ctx)
		}
		return nil, err
	}
	if p.IsGuest() && seat.WasMuted() {
		p.connection.SetMuted(p.current.ID, true)
	}
	// A guest takes back their old name too, so that a teacher finds them by the name that
	// the room shows.
	if p.IsGuest() && seat.Name() != p.current.Name {
		guest := p.current
		guest.Name = seat.Name()
		p.setActor(ctx, guest)
	}
	return seat, nil
}

// Offers returns the rooms that are waiting for the player, with the most pressing first. A guest
// has a new ID on each connection, so only a seat that they stepped out of can be found for them.
func (p *Player) Offers() []room.Offer {
	if !p.current.Named && p.client.TeacherKey == "" && p.keptRoom == "" {
		return nil
	}
	return p.services.Rooms.Offers(p.member(AsPlayer))
}

// SetAway tells the player's room that they have gone from a connection that is still open, as
// when a browser's tab is closed, or that they are back.
func (p *Player) SetAway(away bool) {
	if away == p.away {
		return
	}
	p.away = away
	for _, seat := range p.seats {
		seat.SetAway(away)
	}
}
