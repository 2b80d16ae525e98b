package room

import (
	"slices"
	"sync"
	"time"
)

// In a large room, subscribers are woken a few at a time. If all were woken at
// once, a player's move could wait behind hundreds of redraws. With 500 seats,
// each player sees the others move twice a second.
const (
	wakeAllUpTo   = 50
	batchInterval = 2 * time.Millisecond
	batchSize     = 2
)

// Subscribers are the callbacks to wake when a room has a new snapshot. The zero
// value is ready to use, and is safe for concurrent use.
type Subscribers struct {
	mu    sync.Mutex // guards the fields below; take it after the room's lock
	wakes []*func()
	// next is the index of the subscriber to wake next, and pending is how many
	// from there on have not yet been woken for the latest snapshot.
	next, pending int
	batchTimer    *time.Timer // nil unless a batch is due
}

// Subscribe has wake called after each snapshot, until stop is called. wake must not block.
func (s *Subscribers) Subscribe(wake func()) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wakes = append(s.wakes, &wake)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if at := slices.Index(s.wakes, &wake); at >= 0 {
			s.wakes = slices.Delete(s.wakes, at, at+1)
			if at < s.next {
				s.next--
			}
		}
	}
}

// Count returns the number of subscribers.
func (s *Subscribers) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.wakes)
}

// Notify wakes the subscribers for a new snapshot. It uses batches only for routine
// updates during a race. A change of phase or turn wakes everyone at once, because
// hearing of the start late would be unfair.
func (s *Subscribers) Notify(previous, latest *Snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = len(s.wakes)
	routine := previous != nil && previous.Phase == Racing && latest.Phase == Racing && previous.Turn == latest.Turn && !latest.Closed
	if !routine || s.pending <= wakeAllUpTo {
		s.wake(s.pending)
	} else if s.batchTimer == nil {
		s.batchTimer = time.AfterFunc(batchInterval, s.wakeBatch)
	}
}

func (s *Subscribers) wakeBatch() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = min(s.pending, len(s.wakes))
	s.wake(min(s.pending, batchSize))
	if s.pending > 0 {
		s.batchTimer.Reset(batchInterval)
	} else {
		s.batchTimer = nil
	}
}

func (s *Subscribers) wake(count int) {
	for range count {
		s.next %= len(s.wakes)
		(*s.wakes[s.next])()
		s.next++
	}
	s.pending -= count
}
