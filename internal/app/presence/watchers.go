package presence

import (
	"maps"
	"time"
)

// watchExpiry is how long a [Watch] order lasts. A watcher keeps sending them, so one whose
// node has crashed is soon forgotten.
const watchExpiry = 5 * time.Second

// noteWatcher records a [Watch] or [Unwatch] order, and reports whether that is news. The caller holds c.mu.
func (c *Connection) noteWatcher(order Order) (changed bool) {
	_, known := c.watchers[order.From]
	if order.Kind == Unwatch {
		delete(c.watchers, order.From)
		return known
	}
	if c.watchers == nil {
		c.watchers = map[string]time.Time{}
	}
	c.watchers[order.From] = time.Now()
	return !known
}

// Watchers returns how many players are following this connection's game.
func (c *Connection) Watchers() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.watchers, func(_ string, heard time.Time) bool { return time.Since(heard) > watchExpiry })
	return len(c.watchers)
}
