package projector

import (
	"encoding/json"
	"fmt"
	"net/http"

	"warren/internal/web"
)

// serveEvents sends a room's events to a program, as server-sent events.
func (p *Pages) serveEvents(w http.ResponseWriter, r *http.Request, v view) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	p.follow(r.Context(), v, func(e event) error {
		data, err := json.Marshal(e)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(web.Streaming(w), "retry: 1000\ndata: %s\n\n", data)
		return err
	})
}
