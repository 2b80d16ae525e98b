package app

import (
	"context"

	"warren/internal/app/room"
	"warren/internal/fair"
	"warren/internal/text/safe"
)

// quickRaceLevel names the kind of level that a quick race is run on.
const quickRaceLevel = "maze:13x19:random"

// meetPace limits arrivals as chat is limited, since each one is announced to everyone there.
var meetPace = fair.NewPace(room.ChatRate)

const errMeetingTooOften = safe.Error("You are coming and going too often. Wait a moment.")

// Meet puts the player into a lobby or a quick race. className may be empty.
func (p *Player) Meet(ctx context.Context, meeting room.Meeting, className string) (*Seat, error) {
	venue, err := p.services.Meeting.VenueFor(ctx, p.Actor(), meeting, className)
	if err != nil {
		return nil, err
	}
	return p.meetAt(ctx, venue)
}

// MeetAgain puts the player into the next meeting at this seat's venue.
func (s *Seat) MeetAgain(ctx context.Context) (*Seat, error) {
	if err := s.checkMeeting(ctx); err != nil {
		return nil, err
	}
	return s.player.meetAt(ctx, s.Snapshot.Settings.Venue())
}

func (p *Player) meetAt(ctx context.Context, venue room.Venue) (*Seat, error) {
	member, err := p.newMember(ctx, AsPlayer)
	if err != nil {
		return nil, err
	}
	for _, seat := range p.seats {
		if now := seat.Latest(); now.Settings.Venue() == venue && now.Phase == room.Waiting {
			return nil, safe.Error("You are there already.")
		}
	}
	newCourse := func() (room.Course, error) { return p.FindCourse(ctx, quickRaceLevel) }
	var seat *Seat
	err = meetPace.Try(ctx, errMeetingTooOften, func() (err error) {
		seat, err = p.addSeat(p.services.Rooms.Meet(venue, member, newCourse, p.client.Wake))
		return err
	})
	return seat, err
}

// WatchPeer takes a watcher's seat in the room of another player, whose game it follows.
func (p *Player) WatchPeer(ctx context.Context, code, peerID string) (*Seat, error) {
	member, err := p.newMember(ctx, AsWatcher)
	if err != nil {
		return nil, err
	}
	member.Follows = peerID
	return p.addSeat(p.services.Rooms.Join(code, member, p.client.Wake))
}

// Watchers returns how many others are watching the game that the player is playing alone.
func (p *Player) Watchers() int { return p.connection.Watchers() }

// Meeting returns the kind of meeting that the seat is in, or "" for an ordinary room.
func (s *Seat) Meeting() room.Meeting { return s.Snapshot.Settings.Meeting }

// checkMeeting returns an error if the seat is in a meeting that the player may no longer be in.
func (s *Seat) checkMeeting(ctx context.Context) error {
	if s.Meeting() == "" {
		return nil
	}
	return s.player.services.Meeting.MayBeIn(ctx, s.player.Actor(), s.Snapshot.Settings.Venue())
}

// announceRoom tells the registry which room the player is in.
func (p *Player) announceRoom() {
	if len(p.seats) == 0 {
		p.connection.SetRoom("", "", false)
		return
	}
	newest := p.seats[len(p.seats)-1]
	p.connection.SetRoom(newest.Snapshot.Code, string(newest.Meeting()), newest.IsBot())
}
