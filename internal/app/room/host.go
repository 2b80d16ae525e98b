package room

import (
	"slices"
	"time"
)

// chooseHost makes sure that the room has a host, and closes it if nobody is left.
//
// The first member to arrive is the host, even if they only watch. The role moves
// only to a seat that is better suited to it. Among equals, the earliest seat wins. A bot
// cannot start a round, so it never hosts: see [room.closeIfLeftToBots].
//
// A room that a teacher opened is hosted only from that teacher's seats. While they have none,
// the host is the seat that they had last.
func (r *room) chooseHost() {
	if r.host == nil {
		r.host = r.seats[0]
	}
	if !r.canBeHosted() && !slices.ContainsFunc(r.seats, func(s *seat) bool { return s.isProgram() && s.connected() }) {
		r.close()
		return
	}
	best := r.host
	for _, s := range r.seats {
		if (r.owner == "" || s.ID == r.owner) && r.hostPriority(s) > r.hostPriority(best) {
			best = s
		}
	}
	if best.ID != r.host.ID && !r.isMeeting() {
		r.announce(best.Name + " is now the host.")
	}
	r.host = best
}

func (r *room) canBeHosted() bool {
	return slices.ContainsFunc(r.seats, func(s *seat) bool { return r.hostPriority(s) > cannotHost })
}

// These are how long a room that has only bots stays open between rounds.
const (
	// botsLinger gives the bots time to hear how their last round ended.
	botsLinger = 2 * time.Second
	// botsAwaitTeacher applies to a teacher's room, which its teacher can take up again.
	botsAwaitTeacher = time.Hour
)

// closeIfLeftToBots closes a room in which bots are waiting for a round that nobody can start.
// A round that has begun is played to its end.
func (r *room) closeIfLeftToBots(now time.Time) {
	wait := botsLinger
	if r.owner != "" {
		wait = botsAwaitTeacher
	}
	switch {
	case r.host == nil || r.phase.Underway() || r.canBeHosted():
		r.leftToBots = time.Time{}
	case r.leftToBots.IsZero():
		r.leftToBots = now
	case now.Sub(r.leftToBots) >= wait:
		r.close()
	}
}

// How well a seat is suited to hosting, from worst to best.
const (
	cannotHost = iota
	awayPlayer
	connectedPerson
)

func (r *room) hostPriority(s *seat) int {
	switch {
	case s.left || s.Bot || (s.Watcher && s != r.host && s.ID != r.owner):
		return cannotHost
	case s == r.host && s.interrupted && (!r.pausedAt.IsZero() || time.Since(s.awaySince) < maxExcuse):
		return connectedPerson
	case !s.connected():
		return awayPlayer
	}
	return connectedPerson
}

// mayRun reports whether a member may give the host's commands.
func (r *room) mayRun(s *seat) bool {
	if s.OwnClassesOnly && (r.settings.Class != "" || r.isMeeting()) {
		return r.settings.Class == "" || s.oversees(r.charge()) // in a meeting, remove checks whom they name
	}
	return s == r.host || s.oversees(r.charge())
}
