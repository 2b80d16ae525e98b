package presence

import (
	"context"
	"time"

	"warren/internal/text/safe"
)

const errTakenOver = safe.Error("You have come back on another connection, so this one is closed.")

// A Takeover says which of a player's connections must end, because the player
// has come back on a new one. The old ones are often stale: a laptop that was
// shut leaves a connection that looks open.
type Takeover struct {
	PlayerID string
	// InGame selects the connections that are in a game that could be resumed.
	InGame bool
	// Without InGame, the takeover selects the connections that came in through
	// the main menu and logged in no later than Before. If two log in at once,
	// the later one therefore stays.
	Before time.Time
}

// selects reports whether the takeover ends a connection. The caller holds c.mu.
func (t Takeover) selects(c *Connection) bool {
	if t.InGame {
		return c.game.CanResume()
	}
	return !c.client.OneCommand && !c.since.After(t.Before)
}

// TakeOver ends the player's other connections, and waits until they have saved
// their games. A connection that runs one command neither ends others nor is
// ended, since a player runs such commands beside their game on purpose.
func (c *Connection) TakeOver(ctx context.Context) {
	if !c.client.OneCommand {
		c.endOthers(ctx, Takeover{PlayerID: c.person.ID, Before: c.since})
	}
}

// TakeOverGame ends any other connection on which the player is in a game that
// could be resumed, and waits until that game is saved.
func (c *Connection) TakeOverGame(ctx context.Context) {
	c.endOthers(ctx, Takeover{PlayerID: c.person.ID, InGame: true})
}

func (c *Connection) endOthers(ctx context.Context, t Takeover) {
	c.registry.takeOver(ctx, t, c)
	c.registry.others.TakeOver(ctx, t)
}

// LocalTakeOver carries out a takeover that began on another node.
func (r *Registry) LocalTakeOver(ctx context.Context, t Takeover) { r.takeOver(ctx, t, nil) }

func (r *Registry) takeOver(ctx context.Context, t Takeover, except *Connection) {
	var ended []*Connection
	r.mu.Lock()
	for c := range r.byPlayer[t.PlayerID] {
		c.mu.Lock()
		// Checking ctx under the lock stops two connections from ending each other.
		if c != except && ctx.Err() == nil && t.selects(c) {
			c.End(errTakenOver)
			ended = append(ended, c)
		}
		c.mu.Unlock()
	}
	r.mu.Unlock()

	for _, c := range ended {
		select {
		case <-c.closed:
		case <-ctx.Done():
		}
	}
}
