package room

import (
	"slices"
	"sync"
	"time"
)

// A large audience is woken a few at a time, so that its redraws never all
// stand in front of someone's move. One of 500 so sees the others twice a second.
const (
	smallAudience = 50
	wakeEvery     = 2 * time.Millisecond
	wokenTogether = 2
)

// An Audience is those who are woken after a room's snapshots.
type Audience struct {
	mu    sync.Mutex // taken after the room's
	wakes []*func()
	// owed is how many, from next on, have yet to be woken for the newest snapshot.
	next, owed int
	turn       *time.Timer // nil unless a turn is due
}

// Listen has wake called after each snapshot. It must not block.
func (a *Audience) Listen(wake func()) (stop func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.wakes = append(a.wakes, &wake)
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if at := slices.Index(a.wakes, &wake); at >= 0 {
			a.wakes = slices.Delete(a.wakes, at, at+1)
			if at < a.next {
				a.next--
			}
		}
	}
}

// Size is the number who listen.
func (a *Audience) Size() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.wakes)
}

// Announce wakes everyone at once where it would be unfair not to, as at the start.
func (a *Audience) Announce(last, newest *Snapshot) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = len(a.wakes)
	routine := last != nil && last.Phase == Racing && newest.Phase == Racing && last.Turn == newest.Turn && !newest.Closed
	if !routine || a.owed <= smallAudience {
		a.wake(a.owed)
	} else if a.turn == nil {
		a.turn = time.AfterFunc(wakeEvery, a.takeTurn)
	}
}

func (a *Audience) takeTurn() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = min(a.owed, len(a.wakes))
	if a.wake(min(a.owed, wokenTogether)); a.owed > 0 {
		a.turn.Reset(wakeEvery)
	} else {
		a.turn = nil
	}
}

func (a *Audience) wake(count int) {
	for range count {
		a.next %= len(a.wakes)
		(*a.wakes[a.next])()
		a.next++
	}
	a.owed -= count
}
