package presence

import (
	"context"
	"time"

	"warren/internal/text/safe"
)

const errTakenOver = safe.Error("You have come back on another connection, so this one is closed.")

// A Takeover says which of a player's connections are to end.
type Takeover struct {
	PlayerID string
	// InGame picks those in a game that could be resumed. Otherwise it is those
	// that came in by the menu before a time, so that of two that arrive at once,
	// the later stays.
	InGame bool
	Before time.Time
}

func (t Takeover) ends(v *Visit) bool {
	if t.InGame {
		return v.game.Resumable() && len(v.game.Journal) > 0
	}
	return v.client.Command == "" && !v.since.After(t.Before)
}

// TakeOver ends the player's other connections that came in by the menu, and
// waits until they have saved their games. A remote command is deliberate: it
// ends none, and is not ended.
func (v *Visit) TakeOver(ctx context.Context) {
	if v.client.Command == "" {
		v.endOthers(ctx, Takeover{PlayerID: v.person.ID, Before: v.since})
	}
}

// TakeGame does the same to any of the player's connections that is in a game
// that could be resumed.
func (v *Visit) TakeGame(ctx context.Context) {
	v.endOthers(ctx, Takeover{PlayerID: v.person.ID, InGame: true})
}

func (v *Visit) endOthers(ctx context.Context, t Takeover) {
	v.registry.end(ctx, t, v)
	v.registry.others.End(ctx, t)
}

// LocalEnd follows another node's takeover, and waits until the games are saved.
func (r *Registry) LocalEnd(ctx context.Context, t Takeover) { r.end(ctx, t, nil) }

func (r *Registry) end(ctx context.Context, t Takeover, spared *Visit) {
	var ended []*Visit
	r.mu.Lock()
	for v := range r.byPlayer[t.PlayerID] {
		v.mu.Lock()
		if v != spared && ctx.Err() == nil && t.ends(v) { // one that has been ended ends no other
			v.cancel(errTakenOver)
			ended = append(ended, v)
		}
		v.mu.Unlock()
	}
	r.mu.Unlock()
	for _, v := range ended {
		select {
		case <-v.left:
		case <-ctx.Done():
		}
	}
}
