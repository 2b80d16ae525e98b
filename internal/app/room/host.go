package room

// chooseHost makes sure that the room has a host, and closes it if nobody is left.
//
// The first member to arrive is the host, even if they only watch. The role moves
// only to a seat that is better suited to it. Among equals, the earliest seat wins.
func (r *room) chooseHost() {
	if r.host == nil {
		r.host = r.seats[0]
	}
	best := r.host
	for _, s := range r.seats {
		if r.hostPriority(s) > r.hostPriority(best) {
			best = s
		}
	}
	if best.left {
		r.close()
	} else if best != r.host {
		r.host = best
		r.announce(best.Name + " is now the host.")
	}
}

// How well a seat is suited to hosting, from worst to best.
const (
	cannotHost = iota
	awayPlayer
	connectedBot
	connectedPerson
	teacherWhoOpenedTheRoom
)

func (r *room) hostPriority(s *seat) int {
	switch {
	case s.Teacher && s.Seat == 1 && s.connected():
		return teacherWhoOpenedTheRoom
	case s.left || (s.Watcher && s != r.host):
		return cannotHost
	case !s.connected():
		return awayPlayer
	case s.Bot:
		return connectedBot
	}
	return connectedPerson
}
