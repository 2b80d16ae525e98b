package room

import (
	"crypto/subtle"
	"slices"
	"strconv"
	"strings"

	"warren/internal/app/access"
	"warren/internal/play/render"
	"warren/internal/text/safe"

	"golang.org/x/time/rate"
)

// A Member is what a room knows about the person or bot in a seat.
type Member struct {
	ID, Name string
	Named    bool
	Bot      bool
	Watcher  bool
	// House is true for a bot that the room itself plays.
	House bool `json:",omitzero"`
	// Follows is the ID of the player whose game a watcher wants to see, if there is one.
	Follows string `json:",omitzero"`

	Teacher bool
	// OwnClassesOnly is true for a teacher who reaches only the classes whose IDs are in Teaches.
	OwnClassesOnly bool     `json:",omitzero"`
	Teaches        []string `json:",omitzero"`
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

// isProgram reports whether the member is someone's bot, and not one of the room's own.
func (m Member) isProgram() bool { return m.Bot && !m.House }

// label returns the member's name as the room announces it.
func (m Member) label() string { return render.PlayerName(m.Name, m.Bot) }

// MemberOf returns the member that an actor would be as a player, apart from their held levels.
func MemberOf(actor access.Actor) Member {
	return Member{
		ID: actor.ID, Name: actor.Name, Named: actor.Named, Teacher: actor.IsTeacher(),
		OwnClassesOnly: actor.OwnClassesOnly, Teaches: actor.OwnClassIDs(),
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
	absence
	// left is true if the member has given the seat up, and it remains only so
	// that this round's standings can show them.
	left bool
	// resigned is true if the member has given up this round, but keeps the seat for the next.
	resigned bool
	// lastAsTarget is the latest round in which the member was the target of a chase, or 0.
	lastAsTarget int
	chaseEnding  ChaseEnding

	moveLimit *rate.Limiter
}

// newMoveLimit returns a seat's pace of moves. Its burst of 2 forgives moves that arrive unevenly.
func newMoveLimit() *rate.Limiter { return rate.NewLimiter(MovesPerSecond, 2) }

// A memberKey identifies a seat's member. One player can have three seats in a room
// at once: to play, to run a bot and to watch.
type memberKey struct {
	id           string
	bot, watcher bool
}

func (m Member) key() memberKey { return memberKey{m.ID, m.Bot, m.Watcher} }

// join seats a member. If a teacher has pulled them in, the room's lock does not stop them.
func (r *room) join(m Member, pulled bool) Reply {
	if refusal := r.refusalOf(m); refusal != "" {
		return Reply{Refusal: refusal}
	}
	s := r.byMember[m.key()]
	switch {
	case s != nil && !s.left:
		s.Follows = m.Follows
		r.updateMember(s, m)
		return r.returnSeat(s)
	case r.settings.Locked && r.host != nil && !m.oversees(r.charge()) && !pulled:
		return refuse("That room is locked.")
	}
	switch refusal := r.makeSpaceInTeam(m); {
	case refusal != "":
		return Reply{Refusal: refusal}
	case r.occupied >= MaxSeats && !r.freeUnusedSeat(r.seats) && !m.oversees(r.charge()):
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
		absence: absence{held: true}, moveLimit: newMoveLimit(),
	}
	if m.isGuest() && !m.Bot {
		s.secret = newSecret()
	}
	s.Name = r.freeName(s, m.Name)
	r.seats = append(r.seats, s)
	r.byNumber[s.Seat], r.byMember[m.key()] = s, s
	if r.host == nil && m.Teacher && !r.isMeeting() {
		r.owner = m.ID
	}
	if m.Watcher {
		r.announce(s.Name + " is watching.")
	} else {
		r.announce(s.label() + " joined.")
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
	case r.isRemoved(m):
		return "The host has removed you from that room."
	case r.settings.Class != "" && !m.oversees(r.charge()) && !slices.Contains(m.Classes, r.settings.Class):
		return "That room is for one class only. If it is yours, log in first."
	case r.host != nil && !m.maySeeIn(r.charge(), r.course.Name, r.course.Secrecy): // the hub checks the first member
		return r.course.refusal()
	}
	return ""
}

// seatOf returns the seat in which a person plays, or else the one in which they watch, or nil.
func (r *room) seatOf(id string) *seat {
	for _, watcher := range []bool{false, true} {
		if s := r.byMember[memberKey{id: id, watcher: watcher}]; s != nil && !s.left {
			return s
		}
	}
	return nil
}

// rejoin finds the member's own seat, or else the seat that has the secret. A guest needs
// the secret because they get a new ID with each connection. A teacher who has no seat
// comes in to watch, if they oversee the room.
func (r *room) rejoin(m Member, secret string) Reply {
	s := r.seatOf(m.ID)
	if withSecret := r.seatWithSecret(secret); withSecret != nil && (s == nil || s.Watcher) {
		s = withSecret
	}
	if s == nil && m.oversees(r.charge()) && !r.isMeeting() {
		m.Watcher = true
		return r.join(m, false)
	}
	if s == nil {
		return refuse("No seat is kept there for you. If you had a name, first type login NAME. A guest needs the whole code that was shown on joining: %s, a dash and %d more characters.", r.code, secretLength)
	}
	if refusal := r.refusalOf(m); refusal != "" {
		return Reply{Refusal: refusal}
	}
	if m.ID != s.ID && !s.Watcher {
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
		return Reply{Refusal: r.course.refusal()}
	}
	r.updateMember(s, m)
	return Reply{}
}

// updateMember copies a member's current details into their seat.
func (r *room) updateMember(s *seat, m Member) {
	m.Bot, m.Watcher = s.Bot, s.Watcher
	s.Classes, s.HeldLevels, s.Paused, s.HidesRankings = m.Classes, m.HeldLevels, m.Paused, m.HidesRankings
	s.Teacher, s.OwnClassesOnly, s.Teaches, s.Muted = m.Teacher, m.OwnClassesOnly, m.Teaches, m.Muted
	if !m.isGuest() {
		s.secret = ""
	}
	// A seat that the member has left stays in the standings, but is no longer theirs to come back to.
	if other := r.byMember[m.key()]; other == nil || other == s || other.left {
		old := s.key()
		delete(r.byMember, old)
		s.ID, s.Named = m.ID, m.Named
		r.byMember[s.key()] = s
		if wins := r.wins[old]; wins > 0 {
			delete(r.wins, old)
			r.wins[s.key()] += wins
		}
	}
	if s.ID == r.owner && !s.oversees(r.charge()) { // the teacher has lost their key, or the room's class
		r.owner = ""
	}
	r.rename(s, m.Name)
}

func (r *room) rename(s *seat, ownName string) {
	s.ownName = ownName
	if name := r.freeName(s, ownName); name != s.Name {
		r.announce(s.label() + " is now " + render.PlayerName(name, s.Bot) + ".")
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

// seatsCalled returns the occupied seats that a name means. "Ann" means all of Ann's seats, and
// "Ann (bot)", with or without its space, means only her bot's.
func (r *room) seatsCalled(name string) (seats []*seat, onlyBot bool) {
	matches := func(shown string) bool {
		return strings.EqualFold(strings.ReplaceAll(shown, " ", ""), strings.ReplaceAll(name, " ", ""))
	}
	for _, s := range r.seats {
		if !s.left && (matches(s.Name) || matches(s.label())) {
			seats, onlyBot = append(seats, s), !matches(s.Name)
		}
	}
	return seats, onlyBot
}

// vacate frees a seat, and announces how its member went. A member who has played in
// this round stays in the standings, unless the host removed them or the room has
// too many such seats.
func (r *room) vacate(s *seat, how string) {
	r.endInterruption(s)
	s.left = true
	r.occupied--
	r.announce(s.label() + " " + how + ".")
	if s.Watcher || !r.mode.hasPlayed(s) || r.isRemoved(s.Member) || len(r.seats) > 2*MaxSeats {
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
