package room

import (
	"slices"
	"time"
)

const (
	// awayWait is how long a race that everyone else has finished waits for a player who went away.
	awayWait = 20 * time.Second
	// maxExcuse limits the time that one interruption takes off a player's own. It is enough to
	// connect and log in. With more, a player could practise the level before coming back.
	maxExcuse = time.Minute
	// seatKeptWhileStopped takes the place of [SeatKept] while the clock is stopped. A player who
	// is paused cannot type rejoin.
	seatKeptWhileStopped = time.Hour
)

// An Absence says why a member is away from a seat that is kept for them. It ends the
// sentence that the room announces.
type Absence string

// The reasons for being away.
const (
	LostConnection Absence = "lost the connection"
	SteppedOut     Absence = "stepped out"
	// Interrupted is for a member whom the server itself cut off, as by restarting. It is not
	// their fault, so the room waits for them, and the time does not count against them.
	Interrupted Absence = "was cut off from the server"
)

// An absence is the part of a seat that says whether its member is there.
type absence struct {
	// held is true while a connection has the seat. Its member may be away even so, as
	// when a browser's tab is closed.
	held bool
	// leasedUntil is set for a teacher who runs the room through a [Controller]. Until then they
	// count as being there, though no connection has the seat.
	leasedUntil time.Time
	// awaySince is when the member went away. It is zero while they are there.
	awaySince time.Time
	// interrupted is true while the member is away for the reason [Interrupted], and
	// interruptedAt is the time on the room's clock when that began.
	interrupted   bool
	interruptedAt time.Duration
	// excused is how much of this round the member has lost to interruptions that are over.
	excused time.Duration
}

func (s *seat) connected() bool { return s.awaySince.IsZero() && !s.left }

// drop takes a seat from its connection. The seat is kept for a person who plays or hosts, and
// for a watcher who was interrupted. A meeting keeps it only during a race.
func (r *room) drop(s *seat, why Absence) {
	s.held = false
	if s.Bot || (r.isMeeting() && !r.phase.Underway()) || (s.Watcher && s != r.host && why != Interrupted) {
		r.vacate(s, "left")
		return
	}
	r.markAway(s, why)
}

func (r *room) markAway(s *seat, why Absence) {
	if !s.connected() {
		return
	}
	s.awaySince = time.Now()
	s.interrupted, s.interruptedAt = why == Interrupted, max(r.clock(), 0)
	r.announce(s.label() + " " + string(why) + ".")
	r.chooseHost()
}

func (r *room) markBack(s *seat) {
	r.endInterruption(s)
	s.awaySince = time.Time{}
	r.announce(s.label() + " is back.")
	r.chooseHost()
}

func (r *room) endInterruption(s *seat) { s.excused, s.interrupted = r.excusedTime(s), false }

// excusedTime returns how much of this round a member has lost to interruptions, up to now.
func (r *room) excusedTime(s *seat) time.Duration {
	if s.interrupted {
		return s.excused + min(max(r.clock(), 0)-s.interruptedAt, maxExcuse)
	}
	return s.excused
}

// returnSeat gives a seat to its member's new connection, and takes it from any old one.
func (r *room) returnSeat(s *seat) Reply {
	s.Turn++
	s.held, s.resigned = true, false
	r.markBack(s)
	return Reply{Own: r.own(s)}
}

// expireSeats frees the seats whose members have been away for too long.
func (r *room) expireSeats(now time.Time) {
	keptFor := SeatKept
	if !r.pausedAt.IsZero() {
		keptFor = seatKeptWhileStopped
	}
	for {
		at := slices.IndexFunc(r.seats, func(s *seat) bool {
			return !s.left && !s.awaySince.IsZero() && now.Sub(s.awaySince) >= keptFor
		})
		if at < 0 {
			return
		}
		r.vacate(r.seats[at], "did not come back")
	}
}

// renewKeptSeats gives everyone who is away their whole time to come back.
func (r *room) renewKeptSeats(now time.Time) {
	for _, s := range r.seats {
		if !s.awaySince.IsZero() {
			s.awaySince = now
		}
	}
}

// freeUnusedSeat makes space in a full room, and reports whether it could. It frees one of the seats
// whose member is away: one that has not been played in if there is any, and otherwise a
// guest's. Among those, it takes the one that has been empty for longest.
func (r *room) freeUnusedSeat(seats []*seat) bool {
	for _, givesWay := range []func(*seat) bool{
		func(s *seat) bool { return s.Watcher || !r.mode.hasPlayed(s) },
		func(s *seat) bool { return !s.Named },
	} {
		var oldest *seat
		for _, s := range seats {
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
