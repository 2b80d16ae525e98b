package grade

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// patience is how long a hand-in may use the cores before others go ahead of it.
const patience = 5 * time.Second

// cores shares the machine among hand-ins. They take their turns in order, so that each is finished
// and reported early, but one that has used much time goes behind those that have used less. If all
// the cores are held by such hand-ins, a quick one runs beside them. That changes no verdict,
// because a sandbox does not count the time that it waits for a core.
type cores struct {
	count int
	now   func() time.Time

	mu               sync.Mutex // guards the turns, and the fields of every share
	waiting, running []*turn
}

// A share is one hand-in's use of the cores.
type share struct {
	order int
	// used is the time of its turns so far, and running counts the turns that it holds.
	used    time.Duration
	running int
}

// slowness is 0 for a quick hand-in, and grows by one for each further [patience] that it uses.
func (s *share) slowness() int { return int(s.used / patience) }

// A turn is one build or one game.
type turn struct {
	share   *share
	granted chan struct{}
	charged time.Time // when its time was last added to its share
}

func newCores(count int, now func() time.Time) *cores { return &cores{count: count, now: now} }

// run waits for a turn, and calls work.
func (c *cores) run(ctx context.Context, s *share, work func() error) error {
	t := c.ask(s)
	defer c.release(t)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-t.granted:
		return work()
	}
}

func (c *cores) ask(s *share) *turn {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &turn{share: s, granted: make(chan struct{})}
	c.waiting = append(c.waiting, t)
	c.grant()
	return t
}

// release ends a turn, whether it is running or still waiting.
func (c *cores) release(t *turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.charge()
	if i := slices.Index(c.running, t); i >= 0 {
		c.running = slices.Delete(c.running, i, i+1)
		t.share.running--
	}
	c.waiting = slices.DeleteFunc(c.waiting, func(other *turn) bool { return other == t })
	c.grant()
}

// review notices the running turns that have become slow. Call it regularly.
func (c *cores) review() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.grant()
}

func (c *cores) charge() {
	now := c.now()
	for _, t := range c.running {
		t.share.used += now.Sub(t.charged)
		t.charged = now
	}
}

func (c *cores) grant() {
	c.charge()
	for len(c.waiting) > 0 {
		next := slices.MinFunc(c.waiting, func(a, b *turn) int {
			return cmp.Or(cmp.Compare(a.share.slowness(), b.share.slowness()), cmp.Compare(a.share.running, b.share.running), cmp.Compare(a.share.order, b.share.order))
		})
		if !c.hasRoomFor(next) {
			return
		}
		c.waiting = slices.DeleteFunc(c.waiting, func(t *turn) bool { return t == next })
		c.running = append(c.running, next)
		next.share.running++
		next.charged = c.now()
		close(next.granted)
	}
}

// hasRoomFor reports whether a turn may start. At most twice as many turns as cores ever run, which limits the memory in use.
func (c *cores) hasRoomFor(next *turn) bool {
	isQuick := func(t *turn) bool { return t.share.slowness() == 0 }
	return len(c.running) < c.count || (len(c.running) < 2*c.count && isQuick(next) && !slices.ContainsFunc(c.running, isQuick))
}
