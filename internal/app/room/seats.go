package room

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/text/safe"

	"golang.org/x/time/rate"
)

// A memberKey lets one player race, run a bot and watch in one room at once.
type memberKey struct {
	id           string
	bot, watcher bool
}

func (m Member) key() memberKey { return memberKey{m.ID, m.Bot, m.Watcher} }

func (r *room) join(m Member) Reply {
	s := r.byMember[m.key()]
	switch {
	case r.removed[m.ID]:
		return refuse("The host has removed you from that room.")
	case !r.admits(m):
		return Reply{Refusal: errOneClass}
	case s != nil && !s.left:
		r.rename(s, m)
		return r.seatAgain(s)
	case r.settings.Locked && r.host != nil && !m.Teacher:
		return refuse("That room is locked.")
	case r.present == MaxSeats:
		return refuse("That room is full: it holds %d.", MaxSeats)
	case s != nil: // leaving and coming back is no way to start afresh
		s.left = false
		r.rename(s, m)
		r.present++
		return r.seatAgain(s)
	}
	r.lastSeat++
	r.present++
	s = &seat{
		Member: m, Hold: Hold{Seat: r.lastSeat, Turn: 1}, secret: r.freeSecret(),
		moves:   rate.NewLimiter(MovesPerSecond, 2), // two, so that uneven arrival costs nothing
		sayings: rate.NewLimiter(rate.Every(sayingEvery), sayingsAtOnce),
	}
	s.Name = r.freeName(s, m.Name)
	r.seats = append(r.seats, s)
	r.byNumber[s.Seat], r.byMember[m.key()] = s, s
	if m.Watcher {
		r.tell(s.Name + " is watching.")
	} else {
		r.tell(s.Name + " joined.")
	}
	if r.phase.Underway() {
		r.deal(s)
	}
	r.keepHost()
	return Reply{Own: r.own(s)}
}

const errOneClass = safe.Error("That room is for one class only. If it is yours, log in first.")

func (r *room) admits(m Member) bool {
	return r.settings.Class == "" || m.Teacher || slices.Contains(m.Classes, r.settings.Class)
}

// rejoin finds a seat by its secret, which is all that a guest has left.
func (r *room) rejoin(m Member, secret string) Reply {
	at := slices.IndexFunc(r.seats, func(s *seat) bool {
		return !s.left && !s.Bot && ((s.secret == secret && !s.Named) || s.key() == m.key())
	})
	if at < 0 {
		return refuse("No seat is kept there for you. A guest needs the whole code that was shown on joining, such as %s-123456.", r.code)
	}
	if !r.admits(m) {
		return Reply{Refusal: errOneClass}
	}
	s := r.seats[at]
	if !m.Named {
		m.Name = s.Name
	}
	r.rename(s, m)
	return r.seatAgain(s)
}

func (r *room) seatAgain(s *seat) Reply {
	s.Turn++
	s.awaySince = time.Time{}
	r.tell(s.Name + " is back.")
	r.keepHost()
	return Reply{Own: r.own(s)}
}

func (r *room) rename(s *seat, m Member) {
	m.Bot, m.Watcher = s.Bot, s.Watcher
	s.Classes, s.Paused, s.HidesRankings = m.Classes, m.Paused, m.HidesRankings
	if other := r.byMember[m.key()]; other == nil || other == s {
		delete(r.byMember, s.key())
		s.ID, s.Named = m.ID, m.Named
		r.byMember[s.key()] = s
	}
	if name := r.freeName(s, m.Name); name != s.Name {
		r.tell(s.Name + " is now " + name + ".")
		s.Name = name
	}
}

// freeSecret draws again on a clash, which one full room in eight would have.
func (r *room) freeSecret() string {
	for {
		secret := newSecret()
		if !slices.ContainsFunc(r.seats, func(s *seat) bool { return s.secret == secret }) {
			return secret
		}
	}
}

// freeName numbers a name that someone else in the room has.
func (r *room) freeName(s *seat, name string) string {
	if slices.ContainsFunc(r.seats, func(o *seat) bool { return o != s && o.ID != s.ID && strings.EqualFold(o.Name, name) }) {
		return name + "#" + strconv.Itoa(s.Seat)
	}
	return name
}

func (r *room) drop(s *seat) {
	if s.Bot || (s.Watcher && s != r.host) {
		r.vacate(s, "left")
		return
	}
	s.awaySince = time.Now()
	r.tell(s.Name + " lost the connection.")
	r.keepHost()
}

// vacate gives a seat up. One with a game in this round stays in the standings.
func (r *room) vacate(s *seat, how string) {
	s.left = true
	r.present--
	r.tell(s.Name + " " + how + ".")
	if !r.hasPlayed(s) || r.removed[s.ID] || len(r.seats) > 2*MaxSeats {
		r.forget(func(each *seat) bool { return each == s })
	}
	r.keepHost()
}

func (r *room) forget(gone func(*seat) bool) {
	r.seats = slices.DeleteFunc(r.seats, func(s *seat) bool {
		if gone(s) {
			delete(r.byNumber, s.Seat)
			delete(r.byMember, s.key())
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

// keepHost sees that there is one host, or closes the room. The first to come
// is the host, even to watch. After that it is the longest-seated player who is
// best able: a connected person, then a bot, then one who is away. A teacher who
// opened the room takes it back on returning.
func (r *room) keepHost() {
	if r.host == nil {
		r.host = r.seats[0]
	}
	ability := func(s *seat) int {
		switch {
		case s.Teacher && s.Seat == 1 && s.connected():
			return 4
		case s.left || (s.Watcher && s != r.host):
			return 0
		case !s.connected():
			return 1
		case s.Bot:
			return 2
		}
		return 3
	}
	best := r.host
	for _, s := range r.seats {
		if ability(s) > ability(best) {
			best = s
		}
	}
	if best.left {
		r.close()
	} else if best != r.host {
		r.host = best
		r.tell(best.Name + " is now the host.")
	}
}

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
