package presence

import (
	"maps"
	"slices"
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

// HasMuted reports whether a player's mute is among those that the connection holds.
func (c *Connection) HasMuted(playerID string) bool {
	c.mute.mu.Lock()
	defer c.mute.mu.Unlock()
	return c.mute.players[playerID]
}

// unmute lifts players' mutes from every connection that they have used. The connections
// that they are using now also lose the mutes that earlier players left there.
func (r *Registry) unmute(playerIDs []string) {
	users := map[*mute][]string{}
	for _, c := range r.connections() {
		c.mu.Lock()
		users[c.mute] = append(users[c.mute], c.person.ID)
		c.mu.Unlock()
	}
	isUnmuted := func(id string) bool { return slices.Contains(playerIDs, id) }
	for m, current := range users {
		inUse := slices.ContainsFunc(current, isUnmuted)
		m.mu.Lock()
		maps.DeleteFunc(m.players, func(id string, _ bool) bool { return isUnmuted(id) || (inUse && !slices.Contains(current, id)) })
		m.mu.Unlock()
	}
}
