package room

import (
	"cmp"
	"slices"
)

// A Meeting is a kind of room that players are put into, so that they need no code. Nobody hosts
// it, it is never listed, and it is not saved for a restart.
type Meeting string

// The kinds of meeting. An ordinary room has neither.
const (
	// Lobby is a room in which no round ever starts.
	Lobby Meeting = "lobby"
	// QuickRace is a room that plays one race, which starts by itself.
	QuickRace Meeting = "quick"
)

// capacity returns how many players a meeting holds before another is opened.
func (m Meeting) capacity() int {
	if m == Lobby {
		return 50
	}
	return 30
}

// A Venue says which meetings a member may be put into.
type Venue struct {
	Meeting Meeting
	// Class is the ID of the class that the meeting is for, or empty if it is for everyone.
	Class string
}

// An Opening is a meeting that has space for another player.
type Opening struct {
	Code    string
	Players int
}

// Meet seats a member in the fullest meeting at a venue that has space, on any node. If there is
// none, it opens one. It calls newCourse only if that needs a level.
func (h *Hub) Meet(venue Venue, m Member, newCourse func() (Course, error), wake func()) (*Seat, error) {
	openings := h.LocalOpenings(venue)
	if h.others != nil {
		openings = append(openings, h.others.Openings(venue)...)
	}
	if seat := h.joinFullest(openings, m, wake); seat != nil {
		return seat, nil
	}
	course, settings := Course{}, Settings{Meeting: venue.Meeting, Class: venue.Class, Unlisted: true, Ranking: Unranked}
	course.Name = string(Lobby)
	if venue.Meeting == QuickRace {
		var err error
		if course, err = newCourse(); err != nil {
			return nil, err
		}
		settings.Ranking, settings.Limit = ByTime, quickRaceLimit
	}
	// A class that arrives all at once must not get a room each.
	h.openingMeeting.Lock()
	defer h.openingMeeting.Unlock()
	if seat := h.joinFullest(h.LocalOpenings(venue), m, wake); seat != nil {
		return seat, nil
	}
	return h.Open(m, course, settings, wake)
}

// joinFullest returns nil if every opening has gone by the time that it is tried.
func (h *Hub) joinFullest(openings []Opening, m Member, wake func()) *Seat {
	slices.SortFunc(openings, func(a, b Opening) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Code, b.Code)) })
	for _, opening := range openings {
		if seat, err := h.enter(opening.Code, Command{Verb: meet, Member: m}, wake); err == nil {
			return seat
		}
	}
	return nil
}

// LocalOpenings lists this node's meetings at a venue that have space.
func (h *Hub) LocalOpenings(venue Venue) []Opening {
	var openings []Opening
	for _, r := range h.all() {
		if r.Snapshot(false).Settings.Venue() != venue {
			continue
		}
		r.mu.Lock()
		if r.hasOpening() {
			openings = append(openings, Opening{Code: r.code, Players: r.occupied})
		}
		r.mu.Unlock()
	}
	return openings
}

func (r *room) hasOpening() bool {
	return r.isMeeting() && r.phase == Waiting && r.occupied < r.settings.Meeting.capacity()
}

func (r *room) isMeeting() bool { return r.settings.Meeting != "" }

// meet is the only way into a meeting. Its code does not admit anyone.
func (r *room) meet(m Member) Reply {
	if !r.hasOpening() {
		return refuse("That room has no space.")
	}
	return r.join(m, false)
}

// Venue returns the venue of a meeting. Its Meeting is empty for an ordinary room.
func (s Settings) Venue() Venue { return Venue{Meeting: s.Meeting, Class: s.Class} }
