package projector

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"warren/internal/app/room"
	"warren/internal/web"
)

const (
	// heartbeat is the longest gap between events. It stops a proxy from closing the
	// stream of a quiet room.
	heartbeat = 20 * time.Second
)

// An event is one message to the page.
type event struct {
	// Stage is sent only when it changes.
	Stage *stage `json:"stage,omitzero"`
	Tick  tick   `json:"tick"`
}

// A stageKey holds what a stage depends on. When it changes, the page needs a new stage.
type stageKey struct {
	round          int
	phase          room.Phase
	showsPositions bool
}

// serveEvents streams server-sent events. It sends the latest snapshot whenever the
// room changes, so a slow browser skips some.
func (p *Pages) serveEvents(w http.ResponseWriter, r *http.Request, v view) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	var staged stageKey
	for {
		snapshot := v.Snapshot()
		if snapshot.OutOfReach {
			return // the page reconnects by itself
		}
		next := event{Tick: tickOf(snapshot)}
		now := stageKey{snapshot.Round, snapshot.Phase, snapshot.Crowds != nil}
		if now != staged {
			// If the scene is newer than the snapshot, send nothing: a newer snapshot is on its way.
			if scene := v.Scene(); scene.Round == now.round && scene.Phase == now.phase {
				next.Stage, staged = p.stageOf(r.Context(), snapshot, scene), now
			}
		}
		if now == staged || snapshot.Closed {
			if send(w, next) != nil || snapshot.Closed {
				return
			}
		}
		select {
		case <-v.changed:
		case <-time.After(heartbeat):
		case <-r.Context().Done():
			return
		}
	}
}

func send(w http.ResponseWriter, e event) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(web.Streaming(w), "retry: 1000\ndata: %s\n\n", data)
	return err
}
