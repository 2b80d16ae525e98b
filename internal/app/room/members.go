package room

import (
	"crypto/subtle"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/text/safe"

	"golang.org/x/time/rate"
)

// A Member is what a room knows about the person or bot in a seat.
type Member struct {
	ID, Name string
	Named    bool
	Bot      bool
	Watcher  bool

	Teacher bool
	// Classes holds the IDs of the member's classes.
	Classes []string
	// HeldLevels names the held levels that are assigned to the member.
	HeldLevels []string
	// Paused is true while a teacher has paused the member.
	Paused bool
	// Muted is remembered for a guest who rejoins. A room does not act on it.
	Muted bool
	// HidesRankings makes any race that the member plays in unranked.
	HidesRankings bool
}

func (m Member) isGuest() bool { return !m.Named && !m.Teacher }

// MemberOf returns the member that an actor would be as a player, apart from their held levels.
func MemberOf(actor access.Actor) Member {
	return Member{
		ID: actor.ID, Name: actor.Name, Named: actor.Named, Teacher: actor.IsTeacher(),
		Classes: actor.ClassIDs(), Paused: actor.Paused, Muted: actor.Muted, HidesRankings: actor.HidesRankings(),
	}
}

// A seat is the room's record of one member. The member's connection holds a [Seat].
type seat struct {
	Member
	Hold
	// ownName is the member's name. Name is the same, unless it had to be made unique in the room.
	ownName string
	// secret lets a guest take the seat back. No other seat has one, because it would be a
	// way to take a seat from its owner without their pass or key.
	secret string
	// awaySince is when the member lost their connection. It is zero while they have one.
	awaySince time.Time
	// left is true if the member has given the seat up, and it remains only so
	// that this round's standings can show them.
	left bool

	moveLimit *rate.Limiter
}

func (s *seat) connected() bool { return s.awaySince.IsZero() && !s.left }

// A memberKey identifies a seat's member. One player can have three seats in a room
// at once: to play, to run a bot and to watch.
type memberKey struct {
	id           string
	bot, watcher bool
}

func (m Member) key() memberKey { return memberKey{m.ID, m.Bot, m.Watcher} }

func (r *room) join(m Member) Reply {
	if refusal := r.refusalOf(m); refusal != "" {
		return Reply{Refusal: refusal}
	}
	s := r.byMember[m.key()]
	switch {
	case s != nil && !s.left:
		r.updateMember(s, m)
		return r.returnSeat(s)
	case r.settings.Locked && r.host != nil && !m.Teacher:
		return refuse("That room is locked.")
	case r.occupied >= MaxSeats && !r.freeUnusedSeat() && !m.Teacher:
		return refuse("That room is full: it holds %d.", MaxSeats)
	case s != nil: // they get their old game back, so leaving is not a way to restart it
		s.left = false
		r.updateMember(s, m)
		r.occupied++
		return r.returnSeat(s)
	}
	r.lastSeat++
	r.occupied++
	s = &seat{
		Member: m, Hold: Hold{Seat: r.lastSeat, Turn: 1}, ownName: m.Name,
		moveLimit: rate.NewLimiter(MovesPerSecond, 2), // a burst of 2 forgives moves that arrive unevenly
	}
	if m.isGuest() && !m.Bot && !m.Watcher {
		s.secret = newSecret()
	}
	s.Name = r.freeName(s, m.Name)
	r.seats = append(r.seats, s)
	r.byNumber[s.Seat], r.byMember[m.key()] = s, s
	if m.Watcher {
		r.announce(s.Name + " is watching.")
	} else {
		r.announce(s.Name + " joined.")
	}
	if r.phase.Underway() && !s.Watcher {
		r.mode.add(s)
	}
	r.chooseHost()
	return Reply{Own: r.own(s)}
}

// refusalOf returns the reason that a member may not be in the room, or "" if they may.
func (r *room) refusalOf(m Member) safe.Error {
	switch {
	case r.removed[m.ID]:
		return "The host has removed you from that room."
	case r.settings.Class != "" && !m.Teacher && !slices.Contains(m.Classes, r.settings.Class):
		return "That room is for one class only. If it is yours, log in first."
	case !m.maySee(r.course.Name, r.course.Secrecy):
		return errHeldLevel
	}
	return ""
}

// freeUnusedSeat makes space in a full room, and reports whether it could. It frees a seat
// whose member has lost their connection: one that has not been played in if there is any,
// and otherwise a guest's. Among those, it takes the one that has been empty for longest.
func (r *room) freeUnusedSeat() bool {
	for _, givesWay := range []func(*seat) bool{
		func(s *seat) bool { return s.Watcher || !r.mode.hasPlayed(s) },
		func(s *seat) bool { return !s.Named },
	} {
		var oldest *seat
		for _, s := range r.seats {
			away := !s.left && !s.connected() && !s.Teacher && s != r.host
			if away && givesWay(s) && (oldest == nil || s.awaySince.Before(oldest.awaySince)) {
				oldest = s
			}
		}
		if oldest != nil {
			r.vacate(oldest, "did not come back")
			return true
		}
	}
	return false
}

// rejoin finds the member's own seat, or else the seat that has the secret. A guest needs
// the secret because they get a new ID with each connection.
func (r *room) rejoin(m Member, secret string) Reply {
	s := r.byMember[m.key()]
	if s == nil || s.left {
		s = r.seatWithSecret(secret)
	}
	if s == nil {
		return refuse("No seat is kept there for you. A guest needs the whole code that was shown on joining: %s, a dash and %d more characters.", r.code, secretLength)
	}
	if refusal := r.refusalOf(m); refusal != "" {
		return Reply{Refusal: refusal}
	}
	if m.ID != s.ID {
		r.mode.handOver(s)
	}
	if m.isGuest() {
		m.Name, m.Muted = s.ownName, m.Muted || s.Muted
	}
	r.updateMember(s, m)
	return r.returnSeat(s)
}

func (r *room) seatWithSecret(secret string) *seat {
	for _, s := range r.seats {
		if s.secret != "" && !s.left && subtle.ConstantTimeCompare([]byte(s.secret), []byte(strings.ToUpper(secret))) == 1 {
			return s
		}
	}
	return nil
}

// update follows a change in a seated member. One who may no longer see the level has to leave.
func (r *room) update(s *seat, m Member) Reply {
	if !m.maySee(r.course.Name, r.course.Secrecy) {
		r.vacate(s, "left")
		return Reply{Refusal: errHeldLevel}
	}
	r.updateMember(s, m)
	return Reply{}
}

// returnSeat gives a seat to its member's new connection, and takes it from any old one.
func (r *room) returnSeat(s *seat) Reply {
	s.Turn++
	s.awaySince = time.Time{}
	r.announce(s.Name + " is back.")
	r.chooseHost()
	return Reply{Own: r.own(s)}
}

// updateMember copies a member's current details into their seat.
func (r *room) updateMember(s *seat, m Member) {
	m.Bot, m.Watcher = s.Bot, s.Watcher
	s.Classes, s.HeldLevels, s.Paused, s.HidesRankings = m.Classes, m.HeldLevels, m.Paused, m.HidesRankings
	s.Teacher, s.Muted, s.ownName = m.Teacher, m.Muted, m.Name
	if !m.isGuest() {
		s.secret = ""
	}
	// A seat that the member has left stays in the standings, but is no longer theirs to come back to.
	if other := r.byMember[m.key()]; other == nil || other == s || other.left {
		delete(r.byMember, s.key())
		s.ID, s.Named = m.ID, m.Named
		r.byMember[s.key()] = s
	}
	if name := r.freeName(s, m.Name); name != s.Name {
		r.announce(s.Name + " is now " + name + ".")
		s.Name = name
	}
}

// freeName returns a name, with the seat's number added if someone else in the room has it.
func (r *room) freeName(s *seat, name string) string {
	if slices.ContainsFunc(r.seats, func(o *seat) bool { return o != s && o.ID != s.ID && strings.EqualFold(o.Name, name) }) {
		return name + "#" + strconv.Itoa(s.Seat)
	}
	return name
}

// drop handles a lost connection. The seat is kept for a person who plays or hosts.
func (r *room) drop(s *seat) {
	if s.Bot || (s.Watcher && s != r.host) {
		r.vacate(s, "left")
		return
	}
	s.awaySince = time.Now()
	r.announce(s.Name + " lost the connection.")
	r.chooseHost()
}

// vacate frees a seat, and announces how its member went. A member who has played in
// this round stays in the standings, unless the host removed them or the room has
// too many such seats.
func (r *room) vacate(s *seat, how string) {
	s.left = true
	r.occupied--
	r.announce(s.Name + " " + how + ".")
	if s.Watcher || !r.mode.hasPlayed(s) || r.removed[s.ID] || len(r.seats) > 2*MaxSeats {
		r.deleteSeats(func(each *seat) bool { return each == s })
	}
	r.chooseHost()
}

func (r *room) deleteSeats(gone func(*seat) bool) {
	r.seats = slices.DeleteFunc(r.seats, func(s *seat) bool {
		if gone(s) {
			delete(r.byNumber, s.Seat)
			if r.byMember[s.key()] == s {
				delete(r.byMember, s.key())
			}
			if !s.Watcher {
				r.mode.remove(s)
			}
		}
		return gone(s)
	})
}

func (r *room) remove(name string) Reply {
	named := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.left || !strings.EqualFold(s.Name, name) })
	switch {
	case len(named) == 0:
		return refuse("Nobody of that name is in the room.")
	case named[0].Teacher && !r.host.Teacher:
		return refuse("A teacher cannot be removed.")
	case named[0].ID == r.host.ID:
		return refuse("To leave, type leave.")
	}
	for _, s := range named {
		r.removed[s.ID] = true
		r.vacate(s, "was removed by the host")
	}
	return Reply{}
}

// expireSeats frees the seats whose members have been away for too long.
func (r *room) expireSeats(now time.Time) {
	for {
		at := slices.IndexFunc(r.seats, func(s *seat) bool {
			return !s.left && !s.awaySince.IsZero() && now.Sub(s.awaySince) >= SeatKept
		})
		if at < 0 {
			return
		}
		r.vacate(r.seats[at], "did not come back")
	}
}
