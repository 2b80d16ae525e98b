package app

import (
	"context"
	"strings"

	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/text/safe"
)

// ErrBotInChase is the refusal of a bot in a room that is playing a chase.
const ErrBotInChase = safe.Error("A bot cannot take part in a chase.")

// A Role is what a player does in a room.
type Role int

// The roles.
const (
	AsPlayer Role = iota
	AsWatcher
	AsBot
)

// member returns the player as a room would seat them, if they may play.
func (p *Player) member(role Role) (room.Member, error) {
	actor := p.Actor()
	member := room.MemberOf(actor)
	member.Watcher, member.Bot = role == AsWatcher, role == AsBot
	return member, actor.MayPlay()
}

// FindCourse returns what the player means a room to play: a level, or the chase.
// A level that is called "chase" takes priority.
func (p *Player) FindCourse(ctx context.Context, name string) (room.Course, error) {
	entry, err := p.FindLevel(ctx, name, "")
	switch {
	case err != nil && strings.EqualFold(name, room.Chase.Name):
		return room.Chase, nil
	case err == nil && school.IsTaskName(entry.Name):
		return room.Course{}, safe.Error("That level is your own task, so it cannot be raced.")
	}
	return room.Course{Entry: entry}, err
}

// Host opens a room, with the player as its host. Only a teacher may open a room
// for a class. Such a room is always unlisted, and the teacher only watches.
func (p *Player) Host(course room.Course, settings room.Settings, role Role) (*Seat, error) {
	if settings.Class != "" {
		if err := p.Actor().MayTeach(); err != nil {
			return nil, err
		}
		settings.Unlisted, role = true, AsWatcher
	}
	member, err := p.member(role)
	if err != nil {
		return nil, err
	}
	return p.addSeat(p.services.Rooms.Open(member, course, settings, p.client.Wake))
}

// Join takes a seat in the room that has a code.
func (p *Player) Join(ctx context.Context, code string, role Role) (*Seat, error) {
	seat, err := p.join(code, role)
	if err != nil {
		room.DelayRefusal(ctx)
		return nil, err
	}
	if role == AsBot && seat.Course().IsChase() {
		seat.Leave(ctx)
		return nil, ErrBotInChase
	}
	return seat, nil
}

// FollowPull takes a seat in the room of a [Pulled] notice. Unlike [Player.Join], it
// does not delay a refusal, because the player did not choose the code.
func (p *Player) FollowPull(code string) (*Seat, error) { return p.join(code, AsPlayer) }

func (p *Player) join(code string, role Role) (*Seat, error) {
	member, err := p.member(role)
	if err != nil {
		return nil, err
	}
	return p.addSeat(p.services.Rooms.Join(code, member, p.client.Wake))
}

// Rejoin takes back a seat that was kept after a lost connection.
func (p *Player) Rejoin(ctx context.Context, rejoinCode string) (*Seat, error) {
	member, err := p.member(AsPlayer)
	if err != nil {
		return nil, err
	}
	seat, err := p.addSeat(p.services.Rooms.Rejoin(rejoinCode, member, p.client.Wake))
	if err != nil {
		room.DelayRefusal(ctx)
	}
	return seat, err
}

// KeptSeat returns the code of a room that is keeping a seat for the player, or "".
// It always returns "" for a guest, who has a new ID on each connection.
func (p *Player) KeptSeat() string {
	if !p.current.Named {
		return ""
	}
	return p.services.Rooms.RoomKeptFor(p.current.ID)
}
