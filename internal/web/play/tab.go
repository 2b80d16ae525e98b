package play

import (
	"container/list"
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"

	"warren/internal/fair"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// A tab is one session. A reload or a lost link replaces its socket, and the session goes on.
type tab struct {
	id     string // a secret, because any socket that gives it takes the session over
	conn   *term.Conn
	share  *fair.Connection // the same across the tab's sockets
	ctx    context.Context  // the session's
	cancel func()
	done   chan struct{} // closed once the session has ended, and its socket has been told

	// Pages.mu guards these two, which are nil unless the tab is waiting for a socket.
	closedPlace *list.Element // in Pages.closed
	expiry      *time.Timer   // ends the session

	mu       sync.Mutex      // guards the fields below; never held during a write to the socket
	socket   *websocket.Conn // changed only with Pages.mu held too
	greeted  bool            // whether socket is ready for the session's output
	terminal term.Terminal
	input    stream
	// lastSeen is when the client was last known to be there: when it last sent a message or, if
	// it has no heartbeat, when its socket closed.
	lastSeen time.Time
	offline  time.Duration // the total length of the breaks in the link that have ended

	controlMu sync.Mutex // guards standing, and keeps control messages in order; taken before mu
	// standing holds the latest token, seat and player. Each new socket is sent them again.
	standing control
}

// A stream is the input from one load of a page. Its bytes are numbered from 0, and the client
// keeps each one until it is acknowledged. So the server may drop what it has queued when a socket
// closes, and nothing is lost or played twice. In version 1, each socket is a stream with no name.
type stream struct {
	name    string
	attempt int   // that of the latest socket
	next    int64 // the number of the next byte to arrive
}

func (s stream) isContinuedBy(h hello) bool { return h.Stream != "" && h.Stream == s.name }

func newTab(ctx context.Context, id string, share *fair.Connection, limits term.Limits) *tab {
	t := &tab{id: id, share: share, done: make(chan struct{}), lastSeen: time.Now()}
	t.ctx, t.cancel = context.WithCancel(fair.WithConnection(ctx, t.share))
	t.conn = term.New(term.Options{Output: t, Abort: t.cutSocket, Limits: limits})
	return t
}

// hasLaterSocket reports whether a hello was held up on its way, and its client has connected again since.
func (t *tab) hasLaterSocket(h hello) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.input.isContinuedBy(h) && h.Attempt <= t.input.attempt
}

// connect gives the tab a socket, in place of any that it has. Input that the old socket queued is dropped.
func (t *tab) connect(socket *websocket.Conn, h hello) {
	t.mu.Lock()
	defer t.mu.Unlock()
	old, continued := t.socket, t.input.isContinuedBy(h)
	t.socket, t.greeted = socket, false
	t.input.next -= t.conn.DropInput()
	if !continued {
		t.input = stream{name: h.Stream, next: h.Sent}
		t.terminal.Stream++
	}
	t.input.attempt = h.Attempt
	if old == nil || continued {
		t.offline += time.Since(t.lastSeen)
	}
	t.lastSeen = time.Now()
	switch {
	case old != nil && continued: // the client has given the old socket up
		go func() { _ = old.CloseNow() }()
	case old != nil: // the tab was duplicated, or the old link was lost unnoticed
		go func() { _ = old.Close(websocket.StatusNormalClosure, "This game is now open in another tab.") }()
	case t.ctx.Err() == nil:
		t.share.Reconnect()
		t.conn.Wake()
	}
}

// disconnect leaves the tab with no socket. Input that the socket queued is dropped.
func (t *tab) disconnect() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.socket, t.greeted = nil, false
	t.input.next -= t.conn.DropInput()
	t.share.Disconnect()
	if !t.terminal.Rich {
		t.lastSeen = time.Now()
	}
	time.AfterFunc(awayAfter-time.Since(t.lastSeen), t.conn.Wake)
}

// awayAfter is how long a tab must be gone before its player counts as away. A reload takes less.
const awayAfter = 4 * time.Second

func (t *tab) isAway() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.socket == nil && time.Since(t.lastSeen) >= awayAfter
}

func (t *tab) offlineFor() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.offline
}

// progress returns when the client was last heard, and how much of its stream the session has
// taken. current is false if the socket has been replaced.
func (t *tab) progress(socket *websocket.Conn) (heard time.Time, ack int64, current bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lastSeen, t.input.next - t.conn.Queued(), t.socket == socket
}

// greet tells a new socket which tab it has, and then has the session send it the whole screen.
// welcome says whether the session is new, and why.
func (t *tab) greet(socket *websocket.Conn, h hello, welcome control) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	_, ack, _ := t.progress(socket)
	welcome.Tab, welcome.Ack = t.id, &ack
	welcome.Token, welcome.Seat, welcome.Player = t.standing.Token, t.standing.Seat, t.standing.Player
	if !h.rich() {
		welcome.news = news{}
	}
	send(socket, welcome)

	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == socket {
		t.greeted = true
		t.terminal.Socket++
		t.terminal.Size, t.terminal.Rich = h.size(), h.rich()
		t.conn.SetTerminal(t.terminal)
	}
}

// hear records that a message has arrived. A long silence before it was a break in the link, even
// though the socket has lasted. The caller holds t.mu.
func (t *tab) hear() {
	if silence := time.Since(t.lastSeen); t.terminal.Rich && silence >= shortestBreak {
		t.offline += silence
	}
	t.lastSeen = time.Now()
}

// feed queues keys from a socket, unless it has been replaced.
func (t *tab) feed(from *websocket.Conn, keys []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == from {
		t.hear()
		t.input.next += int64(len(keys))
		t.conn.Feed(keys)
	}
}

// resize applies a size from a socket, unless it has been replaced.
func (t *tab) resize(from *websocket.Conn, size styled.Size) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket != from {
		return
	}
	t.hear()
	// The answer to a heartbeat changes nothing. In version 1, any hello asks for a redraw.
	if size != t.terminal.Size || !t.terminal.Rich {
		t.terminal.Size = size
		t.conn.SetTerminal(t.terminal)
	}
}

// output returns the socket to write to, or nil if there is none or it has not been greeted.
func (t *tab) output() *websocket.Conn {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.greeted {
		return nil
	}
	return t.socket
}

func (t *tab) current() *websocket.Conn {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.socket
}

func (t *tab) cutSocket() {
	if socket := t.current(); socket != nil {
		_ = socket.CloseNow() // it may be closed already
	}
}

// Write sends the session's output. It never fails: if a socket misses something, the
// next socket is sent the whole screen.
func (t *tab) Write(data []byte) (int, error) {
	if socket := t.output(); socket != nil {
		_ = socket.Write(context.Background(), websocket.MessageBinary, data) // if this blocks too long, cutSocket frees it
	}
	return len(data), nil
}

// close tells the client that the session has ended, and closes its socket.
func (t *tab) close(status websocket.StatusCode) {
	defer close(t.done)
	if reason := t.conn.EndReason(); reason != "" {
		t.sendNews(news{Ended: reason})
	}
	if socket := t.current(); socket != nil {
		_ = socket.Close(status, "") // it waits for the browser's answer
	}
}
