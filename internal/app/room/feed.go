package room

import (
	"iter"
	"maps"
	"math"
	"sync/atomic"
	"time"

	"warren/games"
)

// A feed is the part of a room that publishes snapshots.
type feed struct {
	ticker *time.Timer
	// changed is true if the next tick must publish a snapshot.
	changed bool
	// seq and lastEvent are the numbers of the latest snapshot and the latest event.
	seq, lastEvent uint64
	// events is only ever appended to, so snapshots can share its array.
	events []Event
	Subscribers

	// The latest snapshots can be read without the room's lock. The two differ
	// only in whether they hold the players' positions.
	forPlayers, forWatchers atomic.Pointer[Snapshot]
}

// announce adds a message from the room itself to its events.
func (r *room) announce(text string) { r.addEvent(Event{Text: text}) }

func (r *room) addEvent(event Event) {
	r.lastEvent++
	event.Seq = r.lastEvent
	r.events = append(r.events[max(len(r.events)+1-MaxEvents, 0):], event)
	r.changed = true
}

// Snapshot implements [Link].
func (r *room) Snapshot(watcher bool) *Snapshot {
	if watcher {
		return r.forWatchers.Load()
	}
	return r.forPlayers.Load()
}

// tick runs ten times a second. Work that grows with the number of seats is done
// here, once for everybody, and not after each move.
func (r *room) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.suspended {
		return
	}
	r.expireLease(time.Now())
	r.expireSeats(time.Now())
	r.closeIfLeftToBots(time.Now())
	r.forgetQuietMembers()
	r.followPauses()
	if r.host != nil && r.host.interrupted {
		r.chooseHost() // their time to come back may have run out
	}
	r.followClock()
	if r.quick != nil && !r.closed {
		r.runQuickRace()
	}
	if r.phase == Racing {
		r.mode.tick()
		r.finishIfOver()
	}
	if r.changed || r.clockInSeconds() != r.forPlayers.Load().Clock {
		r.publish()
	}
	if !r.closed {
		r.ticker.Reset(tickEvery)
	}
}

// clockInSeconds returns the value of [Snapshot.Clock].
func (r *room) clockInSeconds() int {
	if r.phase == Countdown {
		return int(math.Ceil(-r.clock().Seconds()))
	}
	if r.phase == Waiting && r.quick != nil {
		return int(math.Ceil((max(time.Until(r.quick.startsAt), 0) + countdown).Seconds()))
	}
	return int(r.clock().Seconds())
}

// crowds returns a value for [Snapshot.Crowds]. It leaves out the players who have left, and
// those for whom position reports false.
func (r *room) crowds(players []Standing, position func(*seat) (games.Point, bool)) map[games.Point][]int {
	crowds := map[games.Point][]int{}
	for i, player := range players {
		s := r.byNumber[player.Seat]
		if at, shown := position(s); shown && !s.left {
			crowds[at] = append(crowds[at], i)
		}
	}
	return crowds
}

// publish builds a snapshot of the room, and wakes the subscribers.
func (r *room) publish() {
	r.seq++
	r.changed = false
	snapshot := &Snapshot{
		Seq: r.seq, Code: r.code, Level: r.course.Name, Kind: r.course.Kind(), Secrecy: r.course.Secrecy, Settings: r.effectiveSettings(),
		Phase: r.phase, Round: r.number, Clock: r.clockInSeconds(), Paused: !r.pausedAt.IsZero(), Closed: r.closed, OutOfReach: r.suspended,
		Chase: r.course.IsChase(), Result: r.result, Owner: r.owner,
		Players: r.standings(), Events: r.events,
	}
	snapshot.Tally = tallyOf(snapshot.Players)
	if r.host != nil && !r.isMeeting() {
		snapshot.Host, snapshot.HostName, snapshot.HostAway = r.host.Hold, r.host.Name, !r.host.connected()
		snapshot.HostClasses = r.host.Classes
	}
	for _, s := range r.seats {
		if s.Watcher && s.connected() {
			snapshot.Watchers++
		}
	}
	snapshot.Seats = r.placesOf(snapshot.Players)
	r.hub.reviseNotice(r.code)
	r.forWatchers.Store(r.mode.show(snapshot))
	previous := r.forPlayers.Swap(snapshot)
	r.hub.recountListed(previous, snapshot)
	r.Notify(previous, snapshot)
}

// placesOf returns a value for [Snapshot.Seats]. Most ticks move nobody in the standings,
// and then it is the last snapshot's.
func (r *room) placesOf(players []Standing) map[int]Place {
	places := func(yield func(int, Place) bool) {
		for _, s := range r.seats {
			if s.Watcher && !s.left && !yield(s.Seat, Place{Turn: s.Turn, Index: -1}) {
				return
			}
		}
		for i, player := range players {
			if s := r.byNumber[player.Seat]; !s.left && !yield(s.Seat, Place{Turn: s.Turn, Index: i}) {
				return
			}
		}
	}
	if last := r.forPlayers.Load(); last != nil && holdsExactly(last.Seats, places) {
		return last.Seats
	}
	return maps.Collect(places)
}

func holdsExactly(seats map[int]Place, places iter.Seq2[int, Place]) bool {
	count := 0
	for number, place := range places {
		if held, found := seats[number]; !found || held != place {
			return false
		}
		count++
	}
	return count == len(seats)
}
