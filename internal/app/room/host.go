package room

import (
	"slices"
	"time"
)

// chooseHost makes sure that the room has a host, and closes it if nobody is left.
//
// The first member to arrive is the host, even if they only watch. The role moves
// only to a seat that is better suited to it. Among equals, the earliest seat wins.
//
// A room that a teacher opened is hosted only from that teacher's seats. While they have none,
// the host is the seat that they had last.
func (r *room) chooseHost() {
	if r.host == nil {
		r.host = r.seats[0]
	}
	if !slices.ContainsFunc(r.seats, func(s *seat) bool { return r.hostPriority(s) > cannotHost }) {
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

// How well a seat is suited to hosting, from worst to best.
const (
	cannotHost = iota
	awayPlayer
	connectedBot
	connectedPerson
)

func (r *room) hostPriority(s *seat) int {
	switch {
	case s.left || s.House || (s.Watcher && s != r.host && s.ID != r.owner):
		return cannotHost
	case s == r.host && s.interrupted && (!r.pausedAt.IsZero() || time.Since(s.awaySince) < maxExcuse):
		return connectedPerson
	case !s.connected():
		return awayPlayer
	case s.Bot:
		return connectedBot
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
