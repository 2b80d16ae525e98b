package room

import (
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/safe"
)

// A Link is all that a seat knows of its room, which may be on another node.
type Link interface {
	Do(Command) Reply
	Snapshot(watcher bool) *Snapshot
	Listen(wake func()) (stop func())
}

// ErrOutOfReach is the refusal of a command that another node may or may not have obeyed.
const ErrOutOfReach = safe.Error("The machine that holds the room has stopped, or cannot be reached.")

// A Seat is one connection's end of a place in a room. It belongs to that
// connection's goroutine.
//
// It plays each accepted move on a copy of its own game, so the player is
// answered at once and drawing takes no lock.
type Seat struct {
	link       Link
	wake, stop func()
	// cutOff is set once the copy can no longer be trusted to match the room.
	cutOff bool
	own    Own
	game   *attempt.Attempt

	// Snapshot is the newest that Refresh has seen.
	Snapshot *Snapshot
	// seated and awaited are the first snapshots to show this seat, and its last command.
	seated, awaited uint64
	lastEvent       uint64
}

func take(l Link, c Command, wake func()) (*Seat, error) {
	s := &Seat{link: l, wake: wake, stop: l.Listen(wake), Snapshot: l.Snapshot(false)}
	if events := s.Snapshot.Events; len(events) > 0 {
		s.lastEvent = events[len(events)-1].Seq
	}
	reply := l.Do(c)
	if reply.Refusal != "" {
		s.stop()
		return nil, reply.Refusal
	}
	s.seated, s.awaited = reply.Shown, reply.Shown
	s.adopt(reply.Own)
	return s, nil
}

func (s *Seat) adopt(own *Own) {
	s.own, s.game = *own, nil
	if own.Game.ID != "" {
		s.game = attempt.Resume(own.Game)
	}
}

func (s *Seat) ask(c Command) Reply {
	if s.cutOff && c.Verb != Drop {
		return Reply{Refusal: ErrOutOfReach}
	}
	c.Hold, c.Round = s.own.Hold, s.own.Round
	reply := s.link.Do(c)
	if reply.Refusal == ErrOutOfReach {
		s.cutOff = true
		s.wake()
	}
	if reply.Own != nil {
		s.adopt(reply.Own)
	}
	return reply
}

// Do asks something of the room. Its error is for the player.
func (s *Seat) Do(c Command) error {
	reply := s.ask(c)
	if reply.Refusal != "" {
		return reply.Refusal
	}
	s.awaited = reply.Shown
	return nil
}

// Move plays an action, or says how long to wait before trying it again.
func (s *Seat) Move(action games.Action) (outcome games.Outcome, wait time.Duration, err error) {
	reply := s.ask(Command{Verb: move, Action: action})
	if reply.Refusal != "" {
		return games.Outcome{}, 0, reply.Refusal
	}
	if reply.Wait == 0 && s.game != nil {
		s.game.Step(action, reply.At)
	}
	if view, ok := s.View(); ok && view.Status != games.Playing {
		s.awaited = max(s.awaited, reply.Shown)
	}
	return reply.Outcome, reply.Wait, nil
}

// Behind reports whether the snapshot has yet to show the seat's last command,
// or the move that ended its game.
func (s *Seat) Behind() bool { return s.Snapshot.Seq < s.awaited }

// Refresh takes the newest snapshot, and returns the events not seen before. An
// error says why the seat is lost.
func (s *Seat) Refresh() ([]Event, error) {
	next := s.link.Snapshot(s.own.Watcher)
	switch s.cutOff = s.cutOff || next.OutOfReach; {
	case next.Closed && !next.OutOfReach:
		return nil, errClosed
	case s.cutOff && s.own.Watcher:
		return nil, ErrOutOfReach + safe.Error(" If it was only cut off, you can soon watch "+s.Snapshot.Code)
	case s.cutOff:
		return nil, ErrOutOfReach + safe.Error(" If it was only cut off, you can soon rejoin "+s.RejoinCode())
	}
	if next.Seq < s.seated || next == s.Snapshot {
		return nil, nil
	}
	s.Snapshot = next
	if place, seated := next.Seats[s.own.Hold.Seat]; !seated {
		return nil, safe.Error("The host has removed you from the room.")
	} else if place.Turn != s.own.Hold.Turn {
		return nil, safe.Error("You have taken your seat on another connection.")
	}
	if next.Round > s.own.Round || (s.own.Course.IsChase() && !s.own.Watcher) {
		if reply := s.ask(Command{Verb: look}); reply.Refusal != "" {
			return nil, reply.Refusal
		}
	}
	events := next.Events
	if len(events) == 0 {
		return nil, nil
	}
	newest := events[len(events)-1].Seq
	unseen := int(min(newest-s.lastEvent, uint64(len(events))))
	s.lastEvent = newest
	return events[len(events)-unseen:], nil
}

// Leave gives the seat up, unless it was cut off.
func (s *Seat) Leave() {
	if s.cutOff {
		s.Drop()
		return
	}
	s.ask(Command{Verb: Leave})
	s.stop()
}

// Drop has the seat kept for a while.
func (s *Seat) Drop() {
	s.ask(Command{Verb: Drop})
	s.stop()
}

// View is the player's own game, if they have one.
func (s *Seat) View() (games.View, bool) {
	switch {
	case s.game != nil:
		return s.game.View(), true
	case s.own.Chase != nil:
		return *s.own.Chase, true
	}
	return games.View{}, false
}

// Game is the player's own race, or nil. Only the seat may step it.
func (s *Seat) Game() *attempt.Attempt { return s.game }

// Record is the player's own race, if they have one.
func (s *Seat) Record() (attempt.Record, bool) {
	if s.game == nil {
		return attempt.Record{}, false
	}
	return s.game.Record(), true
}

// Standing is the player's own, if they have one.
func (s *Seat) Standing() (Standing, bool) {
	if place, seated := s.Snapshot.Seats[s.own.Hold.Seat]; seated && place.Index >= 0 {
		return s.Snapshot.Players[place.Index], true
	}
	return Standing{}, false
}

// Number is the seat's, as in [Standing.Seat].
func (s *Seat) Number() int { return s.own.Hold.Seat }

// Course is what the room plays.
func (s *Seat) Course() Course { return s.own.Course }

// IsHost reports whether this seat is the host's.
func (s *Seat) IsHost() bool { return s.Snapshot.Host == s.own.Hold }

// IsWatcher reports whether this seat only watches.
func (s *Seat) IsWatcher() bool { return s.own.Watcher }

// RejoinCode gets a guest this seat back.
func (s *Seat) RejoinCode() string { return s.Snapshot.Code + "-" + s.own.Secret }
