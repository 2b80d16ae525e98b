package presence

import (
	"sync"

	"warren/internal/fair"
)

// A mute is shared by all the sessions on one network connection. It outlasts logging out
// and taking another name, so neither is a way to escape it.
type mute struct {
	mu sync.Mutex // guards players
	// players holds the IDs of the muted players who have used the connection.
	players map[string]bool
}

var mutes = fair.NewPerConnection(func() *mute { return &mute{} })

// Muted reports whether the connection may not chat.
func (c *Connection) Muted() bool {
	c.mute.mu.Lock()
	defer c.mute.mu.Unlock()
	return len(c.mute.players) > 0
}

// SetMuted records whether a player who is using the connection is muted. The connection
// stays muted for as long as any player who has used it is.
func (c *Connection) SetMuted(playerID string, muted bool) {
	c.mute.mu.Lock()
	defer c.mute.mu.Unlock()
	if !muted {
		delete(c.mute.players, playerID)
		return
	}
	if c.mute.players == nil {
		c.mute.players = map[string]bool{}
	}
	c.mute.players[playerID] = true
}

// ClearMute lets the connection chat again, whoever has used it.
func (c *Connection) ClearMute() {
	c.mute.mu.Lock()
	defer c.mute.mu.Unlock()
	c.mute.players = nil
}
