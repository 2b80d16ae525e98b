package play

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/coder/websocket"

	"warren/internal/fair"
	"warren/internal/text/safe"
	"warren/internal/transport/gate"
	"warren/internal/transport/term"
)

const (
	// closedTabTimeout is how long a session waits for a new socket after its last one closes.
	closedTabTimeout = 5 * time.Minute
	// maxClosedTabs is how many sessions may be waiting for a new socket.
	maxClosedTabs = 1000
)

const (
	errFull = safe.Error(gate.FullMessage)
	errLate = safe.Error("A later connection has taken this one's place.")
)

// attach gives a socket to the tab that its hello asks for, or else to a fresh tab with a share
// of the server. The caller must run a fresh tab.
func (p *Pages) attach(h hello, socket *websocket.Conn, share *fair.Connection) (t *tab, fresh bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t = p.tabs[h.Tab]
	fresh = t == nil
	switch {
	case fresh && (p.stopped || !p.makeRoom()):
		p.options.Gate.Refused("tabs")
		return nil, false, errFull
	case fresh:
		t = newTab(p.ctx, p.idPrefix+rand.Text(), share, p.options.Limits)
		p.tabs[t.id] = t
		p.sessions.Add(1)
	case t.hasLaterSocket(h):
		return nil, false, errLate
	}
	p.removeFromClosed(t)
	t.connect(socket, h)
	return t, fresh, nil
}

// explainLoss tells a player why there is no tab with an ID. It returns "" if they asked for none.
func (p *Pages) explainLoss(id string) string {
	switch {
	case id == "":
		return ""
	case strings.HasPrefix(id, p.idPrefix):
		return fmt.Sprintf("Your session ended while you were away, so this is a new one. A session waits for up to %.0f minutes.", closedTabTimeout.Minutes())
	case p.options.SeveralNodes:
		return "The server has restarted, or you have reached another of its machines, so this is a new session."
	}
	return "The server has restarted, so this is a new session."
}

// makeRoom ends the oldest closed tab if the tabs are at their limit. It reports whether
// there is room for another. The caller holds p.mu.
func (p *Pages) makeRoom() bool {
	if len(p.tabs) >= p.options.MaxTabs && p.closed.Len() > 0 {
		p.endOldestClosed()
	}
	return len(p.tabs) < p.options.MaxTabs
}

// detach records that a socket has closed. Unless another socket has replaced it, the
// tab starts to wait for one.
func (p *Pages) detach(t *tab, socket *websocket.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tabs[t.id] != t || t.current() != socket {
		return
	}
	t.disconnect()
	place := p.closed.PushBack(t)
	t.closedPlace = place
	t.expiry = time.AfterFunc(closedTabTimeout, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if t.closedPlace == place { // otherwise a socket attached just as the timer fired
			p.end(t)
		}
	})
	if p.closed.Len() > maxClosedTabs {
		p.endOldestClosed()
	}
}

// removeFromClosed stops a tab's wait for a socket, if it is waiting. The caller holds p.mu.
func (p *Pages) removeFromClosed(t *tab) {
	if t.closedPlace != nil {
		p.closed.Remove(t.closedPlace)
		t.expiry.Stop()
		t.closedPlace, t.expiry = nil, nil
	}
}

func (p *Pages) endOldestClosed() { p.end(p.closed.Front().Value.(*tab)) }

// end cancels a tab's session, and forgets its ID so that no socket can attach to it.
// Ending its input would not do, because a paused session reads none. The caller holds p.mu.
func (p *Pages) end(t *tab) {
	delete(p.tabs, t.id)
	p.removeFromClosed(t)
	t.cancel()
}

// run runs a tab's session, and then closes its socket.
func (p *Pages) run(t *tab, client term.Client) {
	defer p.sessions.Done()
	context.AfterFunc(t.ctx, t.share.Disconnect)
	t.conn.Serve(t.ctx, p.options.Handler, client)
	p.mu.Lock()
	p.end(t)
	p.mu.Unlock()

	// The page reconnects by itself after any status except the normal one.
	status := websocket.StatusNormalClosure
	if p.ctx.Err() != nil {
		status = websocket.StatusServiceRestart
	}
	go t.close(status)
}
