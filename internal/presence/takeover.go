package presence

import (
	"context"

	"warren/internal/line"
)

const errTakenOver = line.Reason("You have come back on another connection, so this one is closed.")

// TakeOver ends the player's other connections that came in by the menu, and
// waits until they have saved their games. A remote command is deliberate: it
// ends none, and is not ended.
func (v *Visit) TakeOver(ctx context.Context) {
	v.endOthers(ctx, func(other *Visit) bool { return v.client.Command == "" && other.client.Command == "" })
}

// TakeGame does the same to any of the player's connections that is in a game
// that could be resumed.
func (v *Visit) TakeGame(ctx context.Context) {
	v.endOthers(ctx, func(other *Visit) bool { return other.game.Resumable() && len(other.game.Journal) > 0 })
}

func (v *Visit) endOthers(ctx context.Context, ends func(*Visit) bool) {
	var ended []*Visit
	v.registry.mu.Lock()
	for other := range v.registry.byPlayer[v.person.ID] {
		other.mu.Lock()
		// Of two that arrive at once, the first to get here stays.
		if other != v && ctx.Err() == nil && ends(other) {
			other.cancel(errTakenOver)
			ended = append(ended, other)
		}
		other.mu.Unlock()
	}
	v.registry.mu.Unlock()
	for _, other := range ended {
		select {
		case <-other.left:
		case <-ctx.Done():
		}
	}
}
