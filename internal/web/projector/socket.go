package projector

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket/wsjson"

	"warren/internal/app/room"
	"warren/internal/web"
)

// sendTimeout is how long a browser has to read each event.
const sendTimeout = 30 * time.Second

// serveSocket sends a room's events to the page. The page uses a WebSocket because a browser
// opens only six HTTP/1.1 connections to one host, and each stream of events would hold one.
func (p *Pages) serveSocket(w http.ResponseWriter, r *http.Request) {
	socket, err := web.AcceptSocket(w, r, p.PublicHost)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(r.Context()) // the page sends nothing
	send := func(e event) error {
		ctx, cancel := context.WithTimeout(ctx, sendTimeout)
		defer cancel()
		return wsjson.Write(ctx, socket, e)
	}

	// A page cannot see why a socket was refused, so it learns of a missing room from an event.
	v, err := p.observe(ctx, r.PathValue("code"))
	if errors.Is(err, room.ErrNoRoom) && ctx.Err() == nil {
		_ = send(event{Tick: tickOf(&room.Snapshot{Closed: true})}) // if it fails, the page asks again
	}
	if err != nil {
		return
	}
	defer v.Stop()
	p.follow(ctx, v, send)
}
