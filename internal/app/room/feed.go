package room

import (
	"math"
	"sync/atomic"
	"time"

	"warren/games"
)

// A feed is what a room tells the world.
type feed struct {
	ticker    *time.Timer
	changed   bool
	seq       uint64
	events    []Event // only appended to, so snapshots share it
	lastEvent uint64
	Audience

	// These need no lock. They differ only in the positions that they hold.
	forPlayers, forWatchers atomic.Pointer[Snapshot]
}

func (r *room) tell(text string) { r.record(Event{Text: text}) }

func (r *room) record(event Event) {
	r.lastEvent++
	event.Seq = r.lastEvent
	r.events = append(r.events[max(len(r.events)+1-MaxEvents, 0):], event)
	r.changed = true
}

func (r *room) Snapshot(watcher bool) *Snapshot {
	if watcher {
		return r.forWatchers.Load()
	}
	return r.forPlayers.Load()
}

// tick does all that costs more in a larger room, once for everybody.
func (r *room) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expireSeats(time.Now())
	r.followPauses()
	r.keepTime()
	if r.phase == Racing && r.chase != nil {
		r.passTurnIfDue()
	} else if r.phase == Racing {
		r.finishIfDone()
	}
	if r.changed || r.shownClock() != r.forPlayers.Load().Clock {
		r.publish()
	}
	if !r.closed {
		r.ticker.Reset(tickEvery)
	}
}

func (r *room) shownClock() int {
	if r.phase == Countdown {
		return int(math.Ceil(-r.clock().Seconds()))
	}
	return int(r.clock().Seconds())
}

func (r *room) publish() {
	r.seq++
	r.changed = false
	all := &Snapshot{
		Seq: r.seq, Code: r.code, Level: r.course.Name, Kind: r.course.Kind(), Settings: r.shownSettings(),
		Phase: r.phase, Round: r.number, Clock: r.shownClock(), Turn: r.turn(), Paused: !r.pausedAt.IsZero(), Closed: r.closed,
		Players: r.standings(), Seats: make(map[int]Place, len(r.seats)), Events: r.events,
	}
	if r.host != nil {
		all.Host, all.HostName = r.host.Hold, r.host.Name
	}
	for _, s := range r.seats {
		if s.Watcher && !s.left {
			all.Watchers++
			all.Seats[s.Seat] = Place{Turn: s.Turn, Index: -1}
		}
	}
	for i, player := range all.Players {
		if s := r.byNumber[player.Seat]; !s.left {
			all.Seats[s.Seat] = Place{Turn: s.Turn, Index: i}
		}
	}

	watched := all
	if inTheOpen := all.Kind == games.Maze && !r.settings.Fog; inTheOpen {
		all.Crowds = r.crowds(all.Players)
	} else if r.settings.Reveal && !r.course.IsChase() {
		watched = new(*all)
		watched.Crowds = r.crowds(all.Players)
	}
	r.forWatchers.Store(watched)
	r.Announce(r.forPlayers.Swap(all), all)
}

func (r *room) crowds(players []Standing) map[games.Point][]int {
	crowds := map[games.Point][]int{}
	for i, player := range players {
		if s := r.byNumber[player.Seat]; s.game != nil && !s.left {
			at := s.game.View().Position
			crowds[at] = append(crowds[at], i)
		}
	}
	return crowds
}
