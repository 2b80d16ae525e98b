package projector

import (
	"context"
	"time"

	"warren/internal/app/room"
)

// heartbeat is the longest gap between events. It stops a proxy from closing the connection
// of a quiet room, and lets link.js take a longer silence for a lost connection.
const heartbeat = 4 * time.Second

// An event is one message to the page.
type event struct {
	// Stage is sent only when it changes.
	Stage *stage `json:"stage,omitzero"`
	Tick  tick   `json:"tick"`
	// Map is what a team has seen of its level. It is sent when it changes, and with each stage.
	Map []string `json:"map,omitzero"`
}

// A stageKey holds what a stage depends on. When it changes, the page needs a new stage.
type stageKey struct {
	round          int
	phase          room.Phase
	showsPositions bool
}

// A view is one request's observer of a room.
type view struct {
	*room.Observer
	changed chan struct{} // receives a value when the room has a new snapshot
}

// observe returns a view of a room. The caller must stop it.
func (p *Pages) observe(ctx context.Context, code string) (view, error) {
	changed := make(chan struct{}, 1)
	observer, err := p.Rooms.Observe(ctx, code, func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	return view{observer, changed}, err
}

// follow sends the latest snapshot whenever the room changes, so a slow browser skips some.
// It returns when the room closes or is out of reach, when send fails, or when ctx ends. Only
// a room that has closed gets a last event, so in any other case the page reconnects.
func (p *Pages) follow(ctx context.Context, v view, send func(event) error) {
	var (
		staged stageKey
		team   teamWall
	)
	for {
		snapshot := v.Snapshot()
		// A server that is stopping closes its rooms, but has them again when it starts.
		if snapshot.OutOfReach || ctx.Err() != nil {
			return
		}
		next := event{Tick: tickOf(snapshot)}
		now := stageKey{snapshot.Round, snapshot.Phase, showsPositions(snapshot)}
		if now != staged {
			// If the scene is newer than the snapshot, send nothing: a newer snapshot is on its way.
			if scene := v.Scene(); scene.Round == now.round && scene.Phase == now.phase {
				next.Stage, staged = p.stageOf(ctx, snapshot, scene), now
				p.followStage(ctx, &team, scene)
			}
		}
		if now == staged || snapshot.Closed {
			team.add(&next, v, snapshot)
			if send(next) != nil || snapshot.Closed {
				return
			}
		}
		select {
		case <-v.changed:
		case <-time.After(heartbeat):
		case <-ctx.Done():
		}
	}
}
