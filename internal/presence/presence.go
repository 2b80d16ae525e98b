// Package presence knows who is connected, and lets one connection end another.
package presence

import (
	"context"
	"sync"

	"warren/internal/line"
)

const errTakenOver = line.Reason("You have come back on another connection, so this one is closed.")

// A Registry holds the connections of one server.
type Registry struct {
	mu       sync.Mutex // guards byPlayer, and the changing fields of each Visit
	byPlayer map[string]map[*Visit]struct{}
}

// NewRegistry returns a registry with nobody in it.
func NewRegistry() *Registry {
	return &Registry{byPlayer: map[string]map[*Visit]struct{}{}}
}

// A Visit is one connection's entry.
type Visit struct {
	registry *Registry
	client   line.Client
	cancel   context.CancelCauseFunc
	left     chan struct{}

	playerID string
	playing  bool
}

// Arrive enters a connection. The context ends when something ends the visit.
func (r *Registry) Arrive(ctx context.Context, client line.Client) (context.Context, *Visit) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &Visit{registry: r, client: client, cancel: cancel, left: make(chan struct{})}
}

// Leave is called once the session has ended and saved its game.
func (v *Visit) Leave() {
	v.SetPlayer("")
	v.cancel(nil)
	close(v.left)
}

// SetPlayer says who is on the connection.
func (v *Visit) SetPlayer(id string) {
	r := v.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	if delete(r.byPlayer[v.playerID], v); len(r.byPlayer[v.playerID]) == 0 {
		delete(r.byPlayer, v.playerID)
	}
	if v.playerID = id; id == "" {
		return
	}
	if r.byPlayer[id] == nil {
		r.byPlayer[id] = map[*Visit]struct{}{}
	}
	r.byPlayer[id][v] = struct{}{}
}

// SetPlaying says whether the connection is in a game that could be resumed.
func (v *Visit) SetPlaying(playing bool) {
	v.registry.mu.Lock()
	defer v.registry.mu.Unlock()
	v.playing = playing
}

// TakeOver ends the player's other connections that came in by the menu, and
// waits until they have saved their games. A remote command is deliberate: it
// ends none, and is not ended.
func (v *Visit) TakeOver(ctx context.Context) {
	v.endOthers(ctx, func(other *Visit) bool { return v.client.Command == "" && other.client.Command == "" })
}

// TakeGame does the same to any of the player's connections that is in a game.
func (v *Visit) TakeGame(ctx context.Context) {
	v.endOthers(ctx, func(other *Visit) bool { return other.playing })
}

func (v *Visit) endOthers(ctx context.Context, ends func(*Visit) bool) {
	var ended []*Visit
	v.registry.mu.Lock()
	for other := range v.registry.byPlayer[v.playerID] {
		// Of two that arrive at once, the first to get here stays.
		if other != v && ctx.Err() == nil && ends(other) {
			other.cancel(errTakenOver)
			ended = append(ended, other)
		}
	}
	v.registry.mu.Unlock()
	for _, other := range ended {
		select {
		case <-other.left:
		case <-ctx.Done():
		}
	}
}
