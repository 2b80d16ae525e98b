package room

import (
	"errors"
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/safe"
)

// A Seat is a connection's handle on its place in a room. It belongs to that
// connection's goroutine. Every error that it returns is a [safe.Error].
//
// In a race, the Seat repeats each accepted move on its own copy of the game. The
// player therefore sees a move at once, and drawing never takes the room's lock.
type Seat struct {
	hub               *Hub
	link              Link
	wake, unsubscribe func()

	// cutOff becomes true when the room's node fails to answer. From then on, the
	// copy of the game may differ from the room's, so the seat cannot be used.
	cutOff bool
	// lost is set if the room has taken the seat away, in answer to a command.
	lost error
	// away is true from when SetAway says so until the room has the member back.
	away bool
	own  Own
	game *attempt.Attempt
	team teamCopy
	// sights holds what [Seat.TakeSights] will return next.
	sights []string

	// Snapshot is the latest one that [Seat.Refresh] has read.
	Snapshot *Snapshot
	// firstSeq numbers the first snapshot that has this seat in it, and awaitedSeq
	// the first that shows the result of the seat's last command.
	firstSeq, awaitedSeq uint64
	// lastEvent numbers the last event that Refresh has returned.
	lastEvent uint64
}

// takeSeat sends a join or rejoin command, and returns the seat that it was given.
func (h *Hub) takeSeat(link Link, c Command, wake func()) (*Seat, error) {
	s := &Seat{hub: h, link: link, wake: wake, unsubscribe: link.Subscribe(wake), Snapshot: link.Snapshot(false)}
	if events := s.Snapshot.Events; len(events) > 0 {
		s.lastEvent = events[len(events)-1].Seq
	}
	reply := link.Do(c)
	if reply.Refusal != "" {
		s.unsubscribe()
		return nil, reply.Refusal
	}
	s.firstSeq, s.awaitedSeq = reply.Shown, reply.Shown
	s.read(reply)
	// The snapshot may be from before the room changed to a level that this member may see.
	if course := s.own.Course; s.Snapshot.Level != course.Name {
		current := *s.Snapshot
		current.Level, current.Kind, current.Chase = course.Name, course.Kind(), course.IsChase()
		current.Secrecy, current.Crowds = course.Secrecy, nil
		s.Snapshot = &current
	}
	return s, nil
}

// read takes from a reply whatever is new of the seat's own state.
func (s *Seat) read(reply Reply) {
	if reply.Own != nil {
		s.setOwn(reply.Own)
	}
	if reply.Team != nil {
		s.followTeam(reply.Team)
	}
}

func (s *Seat) setOwn(own *Own) {
	s.own, s.game = *own, nil
	if own.Game.ID != "" {
		s.game = attempt.Resume(own.Game)
	}
}

// send sends a command from this seat to the room.
func (s *Seat) send(c Command) Reply {
	if s.cutOff && c.Verb != Drop {
		return Reply{Refusal: ErrOutOfReach}
	}
	c.Hold, c.Round, c.Copied = s.own.Hold, s.own.Round, s.team.size()
	reply := s.link.Do(c)
	if reply.Refusal == ErrOutOfReach {
		s.cutOff = true
		s.wake()
	}
	s.read(reply)
	return reply
}

// do sends a command whose result the player will see in a snapshot.
func (s *Seat) do(c Command) error {
	reply := s.send(c)
	if reply.Refusal != "" {
		return reply.Refusal
	}
	s.awaitedSeq = reply.Shown
	return nil
}

// Say sends a chat message. The room applies its own limits, but it does not know
// who is muted: the caller checks that.
func (s *Seat) Say(text string) error { return s.do(Command{Verb: say, Text: text}) }

// UpdateMember tells the room that the member's name, classes or pause has changed. If
// that costs them the seat, the next [Seat.Refresh] says so.
func (s *Seat) UpdateMember(m Member) {
	if !m.isGuest() {
		s.own.Secret = ""
	}
	if err := s.do(Command{Verb: update, Member: m}); errors.Is(err, errHeldLevel) || errors.Is(err, errUnapproved) {
		s.lost = err
		s.wake()
	}
}

// Start begins a round, for the host. The zero course means the same one as before.
func (s *Seat) Start(course Course) error { return s.do(Command{Verb: start, Course: course}) }

// End stops the round, for the host.
func (s *Seat) End() error { return s.do(Command{Verb: end}) }

// Set changes some of the room's settings, for the host.
func (s *Seat) Set(change Change) error { return s.do(Command{Verb: set, Change: change}) }

// PickTarget makes the player who has a name the target of the next chase, for the host.
func (s *Seat) PickTarget(name string) error { return s.do(Command{Verb: pickTarget, Text: name}) }

// Resign gives up the round, so that nobody waits for this player, and keeps the seat for the next.
func (s *Seat) Resign() error { return s.do(Command{Verb: resign}) }

// Remove sends the member who has a name out of the room and keeps them out, for the host.
func (s *Seat) Remove(name string) error { return s.do(Command{Verb: remove, Text: name}) }

// Readmit undoes every removal, for the host.
func (s *Seat) Readmit() error { return s.do(Command{Verb: readmit}) }

// Attendance returns the IDs of the players who are connected, for the host.
func (s *Seat) Attendance() []string { return s.send(Command{Verb: attendance}).Present }

// SetAway tells the room that the member has gone from a connection that is still open, as
// when a browser's tab is closed, or that they are back.
func (s *Seat) SetAway(isAway bool) {
	if isAway {
		s.away = true
		s.send(Command{Verb: away})
	} else if s.send(Command{Verb: back}).Refusal == "" {
		s.away = false
	}
}

// Move plays an action. If wait is not 0, the action was not played, and the caller
// should try it again after that long.
func (s *Seat) Move(action games.Action) (outcome games.Outcome, wait time.Duration, err error) {
	reply := s.send(Command{Verb: move, Action: action})
	if reply.Refusal != "" {
		return games.Outcome{}, 0, reply.Refusal
	}
	if reply.Wait == 0 && s.game != nil {
		s.game.Step(action, reply.At)
	}
	if view, ok := s.View(); ok && view.Status != games.Playing {
		s.awaitedSeq = max(s.awaitedSeq, reply.Shown)
	}
	return reply.Outcome, reply.Wait, nil
}

// Behind reports whether the seat's snapshot is too old to show its last command,
// or the move that ended its game.
func (s *Seat) Behind() bool { return s.Snapshot.Seq < s.awaitedSeq || s.awaitsTeamResult() }

// Latest returns the room's latest snapshot, which may be newer than s.Snapshot.
func (s *Seat) Latest() *Snapshot { return s.link.Snapshot(s.own.Watcher) }

// Refresh reads the room's latest snapshot, and returns the events that are new to
// this seat. An error means that the seat is lost, and says why.
func (s *Seat) Refresh() ([]Event, error) {
	next := s.Latest()
	s.cutOff = s.cutOff || next.OutOfReach
	switch {
	case s.lost != nil:
		return nil, s.lost
	case next.Closed && !next.OutOfReach && next.Secrecy.Unapproved:
		return nil, errClosed + " Its level has been rejected or deleted."
	case next.Closed && !next.OutOfReach:
		return nil, errClosed
	case s.cutOff && next.Settings.Meeting != "": // it is not saved
		return nil, ErrOutOfReach
	case s.cutOff:
		return nil, safe.Errorf("%s Your seat is kept. When it is back, type rejoin %s", ErrOutOfReach, s.RejoinCode())
	case next.Seq < s.firstSeq || next == s.Snapshot:
		return nil, nil
	}
	s.Snapshot = next
	if place, seated := next.Seats[s.own.Hold.Seat]; !seated && s.away {
		return nil, safe.Error("Your seat was given up while you were away.")
	} else if !seated {
		return nil, safe.Error("The host has removed you from the room.")
	} else if place.Turn != s.own.Hold.Turn {
		return nil, safe.Error("You have taken your seat on another connection.")
	}
	// A new round gives the seat a new game. In a chase, other players' moves
	// change the seat's view too, so it must ask after every snapshot.
	if next.Round > s.own.Round || s.own.Chase != nil || (next.Chase && s.own.Followed != 0) {
		if err := s.Look(); err != nil {
			return nil, err
		}
	}
	if next.Round == s.own.Round && next.Team.Version > s.team.version {
		s.send(Command{Verb: check}) // if the seat is lost, the next snapshot says why
	}
	return s.newEvents(), nil
}

// Look asks the room for the seat's own state as it is now, without waiting for a snapshot.
func (s *Seat) Look() error {
	if reply := s.send(Command{Verb: look}); reply.Refusal != "" {
		return reply.Refusal
	}
	return nil
}

func (s *Seat) newEvents() []Event {
	events := s.Snapshot.Events
	if len(events) == 0 {
		return nil
	}
	latest := events[len(events)-1].Seq
	unseen := int(min(latest-s.lastEvent, uint64(len(events))))
	s.lastEvent = latest
	return events[len(events)-unseen:]
}

// Leave gives the seat up. A seat that is cut off is dropped instead, so that the
// player can rejoin when the node comes back.
func (s *Seat) Leave() {
	if s.cutOff {
		s.Drop(Interrupted)
		return
	}
	s.send(Command{Verb: Leave})
	s.unsubscribe()
}

// Drop lets go of the seat, which the room keeps for [SeatKept] if it is a player's or the host's.
// If the room's node is out of reach, or this node is stopping, the reason is always [Interrupted].
func (s *Seat) Drop(why Absence) {
	if s.cutOff || s.hub.stopping.Load() {
		why = Interrupted
	}
	s.send(Command{Verb: Drop, Absence: why})
	s.unsubscribe()
}

// View returns the player's view of their own game, and reports whether they have one.
func (s *Seat) View() (games.View, bool) {
	switch {
	case s.game != nil:
		return s.game.View(), true
	case s.own.Chase != nil:
		return *s.own.Chase, true
	case s.team.game != nil:
		return s.team.game.View(s.Number())
	}
	return games.View{}, false
}

// ChaseTurn returns what a bot knows of a chase besides its view, or nil if it is in none.
func (s *Seat) ChaseTurn() *ChaseTurn { return s.own.ChaseTurn }

// ChaseEnding returns how a bot's latest chase ended. It is zero if none has.
func (s *Seat) ChaseEnding() ChaseEnding { return s.own.ChaseEnding }

// Round returns the number of the round that [Seat.View] is from. It may be ahead of the snapshot's.
func (s *Seat) Round() int { return s.own.Round }

// Game returns the seat's copy of its game in a race, or nil. The caller must not step it.
func (s *Seat) Game() *attempt.Attempt { return s.game }

// Record returns the player's game in a race, and reports whether they have one.
func (s *Seat) Record() (attempt.Record, bool) {
	if s.game == nil {
		return attempt.Record{}, false
	}
	return s.game.Record(), true
}

// Standing returns the player's row of the standings. A watcher has none.
func (s *Seat) Standing() (Standing, bool) {
	if place, seated := s.Snapshot.Seats[s.own.Hold.Seat]; seated && place.Index >= 0 {
		return s.Snapshot.Players[place.Index], true
	}
	return Standing{}, false
}

// Number returns the seat's number, as in [Standing.Seat].
func (s *Seat) Number() int { return s.own.Hold.Seat }

// Followed returns the number of the seat that this watcher follows, or 0.
func (s *Seat) Followed() int { return s.own.Followed }

// Course returns what the room is playing.
func (s *Seat) Course() Course { return s.own.Course }

// IsHost reports whether this is the host's seat.
func (s *Seat) IsHost() bool {
	if s.Snapshot.Seq < s.firstSeq { // no snapshot has had this seat in it yet
		return s.own.Host
	}
	return s.Snapshot.Host == s.own.Hold
}

// IsPlaying asks the room whether this is still a player's seat. The snapshot may be too old to
// show that the host has removed it.
func (s *Seat) IsPlaying() bool { return !s.own.Watcher && s.send(Command{Verb: check}).Refusal == "" }

// IsCutOff reports whether the seat was lost because the room's node is out of reach.
func (s *Seat) IsCutOff() bool { return s.cutOff }

// IsWatcher reports whether this seat only watches.
func (s *Seat) IsWatcher() bool { return s.own.Watcher }

// IsBot reports whether a program plays in this seat.
func (s *Seat) IsBot() bool { return s.own.Bot }

// Name returns the name that the member had when they took the seat. A guest who rejoins
// gets back the name that they had before.
func (s *Seat) Name() string { return s.own.Name }

// WasMuted reports whether the member was muted when they took the seat. A guest who
// rejoins gets back any mute that they had before.
func (s *Seat) WasMuted() bool { return s.own.Muted }

// RejoinCode returns what the member types after "rejoin" to take this seat back. That is
// the room's code, and for a guest a secret as well.
func (s *Seat) RejoinCode() string { return strings.TrimSuffix(s.Snapshot.Code+"-"+s.own.Secret, "-") }
