package play

import (
	"context"
	"time"

	"github.com/coder/websocket"
)

const (
	// beatInterval is the time between heartbeats.
	beatInterval = time.Second
	// maxMissedBeats is how many of those intervals a client may be silent for before its socket is closed.
	maxMissedBeats = 6
	// shortestBreak is about the silence after which the play page warns its player, and takes no input.
	shortestBreak = 3 * beatInterval
	// pingInterval is well within the 60 seconds for which nginx and others let a socket be idle.
	pingInterval = 20 * time.Second
)

// beat sends heartbeats to a client of version 2 until ctx ends, and closes the socket if the client
// goes silent. A heartbeat is sent only if the client has been heard since the last one, so the
// client notices a link that has failed in either direction. The server leads, because a browser
// slows the timers of a tab that is hidden.
func (t *tab) beat(ctx context.Context, socket *websocket.Conn) {
	ticker := time.NewTicker(beatInterval)
	defer ticker.Stop()
	var lastHeard time.Time
	for missed := 0; missed < maxMissedBeats; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		heard, ack, current := t.progress(socket)
		switch {
		case !current:
			return
		case heard.Equal(lastHeard):
			missed++
		default:
			lastHeard, missed = heard, 0
			send(socket, control{news: news{Ack: &ack}})
		}
	}
	_ = socket.CloseNow() // it may be closed already
}

// ping keeps a proxy from closing an idle socket of version 1, until ctx ends. Such a client has
// never had to answer, so its socket stays open if it does not.
func ping(ctx context.Context, socket *websocket.Conn) {
	ticker := time.NewTicker(pingInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		answer, cancel := context.WithTimeout(ctx, pingInterval)
		_ = socket.Ping(answer)
		cancel()
	}
}
