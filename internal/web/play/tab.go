package play

import (
	"container/list"
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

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

	// Pages.mu guards these two, which are nil unless the tab is waiting for a socket.
	closedPlace *list.Element // in Pages.closed
	expiry      *time.Timer   // ends the session

	mu       sync.Mutex      // guards the four fields below; never held during a write to the socket
	socket   *websocket.Conn // changed only with Pages.mu held too
	greeted  bool            // whether socket is ready for the session's output
	terminal term.Terminal
	closedAt time.Time // when socket last became nil

	controlMu sync.Mutex // guards token and seat, and keeps control messages in order; taken before mu
	// token and seat are the last values given to remember and rememberSeat. Each new socket is sent them again.
	token, seat *string
}

func newTab(ctx context.Context, limits term.Limits) *tab {
	t := &tab{id: rand.Text(), share: fair.NewConnection()}
	t.ctx, t.cancel = context.WithCancel(fair.WithConnection(ctx, t.share))
	t.conn = term.New(term.Options{Output: t, Abort: t.cutSocket, Limits: limits})
	return t
}

// setSocket replaces the tab's socket, which is nil while it has none. Input that the old
// socket queued is dropped.
func (t *tab) setSocket(socket *websocket.Conn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	old := t.socket
	t.socket, t.greeted = socket, false
	t.conn.DropInput()
	switch {
	case socket == nil:
		t.share.Disconnect()
		t.closedAt = time.Now()
		time.AfterFunc(awayAfter, t.conn.Wake)
	case old != nil: // the tab was duplicated, or the old link was lost unnoticed
		go func() { _ = old.Close(websocket.StatusNormalClosure, "This game is now open in another tab.") }()
	case t.ctx.Err() == nil:
		t.share.Reconnect()
		t.conn.Wake()
	}
}

// awayAfter is how long a tab must be closed before its player counts as away. A reload takes less.
const awayAfter = 4 * time.Second

func (t *tab) isAway() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.socket == nil && time.Since(t.closedAt) >= awayAfter
}

// greet tells a new socket which tab it has, and then has the session send it the whole screen.
func (t *tab) greet(socket *websocket.Conn, h hello, fresh bool) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	send(socket, control{Tab: t.id, Fresh: fresh, Token: t.token, Seat: t.seat})

	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == socket {
		t.greeted = true
		t.terminal = term.Terminal{Socket: t.terminal.Socket + 1, Size: h.size(), Rich: h.rich()}
		t.conn.SetTerminal(t.terminal)
	}
}

// feed queues keys from a socket, unless it has been replaced.
func (t *tab) feed(from *websocket.Conn, keys []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == from {
		t.conn.Feed(keys)
	}
}

// resize applies a size from a socket, unless it has been replaced.
func (t *tab) resize(from *websocket.Conn, size styled.Size) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == from {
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

// remember sends the page a token to store, or "" to forget the one that it has.
func (t *tab) remember(token string) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	t.token = &token
	if socket := t.output(); socket != nil {
		send(socket, control{Token: &token})
	}
}

// rememberSeat sends the page the code that takes its seat back, or "" to forget the one that it has.
func (t *tab) rememberSeat(rejoinCode string) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	t.seat = &rejoinCode
	if socket := t.output(); socket != nil {
		send(socket, control{Seat: &rejoinCode})
	}
}

const controlTimeout = 5 * time.Second

func send(socket *websocket.Conn, message control) {
	ctx, cancel := context.WithTimeout(context.Background(), controlTimeout)
	defer cancel()
	_ = wsjson.Write(ctx, socket, message) // a failure closes the socket, and its reader sees that
}
