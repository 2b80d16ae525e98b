package play

import (
	"context"
	"crypto/rand"
	"io"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/fair"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// tabKept is how long a session waits for a new socket after its last one closes.
const tabKept = 5 * time.Minute

// A tab is one session. A reload or a lost link replaces its socket, and the session goes on.
type tab struct {
	id    string // a secret, because any socket that gives it takes the session over
	conn  *term.Conn
	keys  *io.PipeWriter // feeds conn's input
	share *fair.Connection

	mu       sync.Mutex // guards the fields below; never held during a write to the socket
	socket   *websocket.Conn
	terminal term.Terminal
	token    *string     // the last one given to remember, which each new socket is sent again
	expiry   *time.Timer // runs while there is no socket, and ends the session
}

// tabFor attaches a socket to the session that it asks for, or else to a new one. It
// returns nil if there is no room for a new one.
func (p *Pages) tabFor(h hello, socket *websocket.Conn, address string) *tab {
	p.mu.Lock()
	t := p.tabs[h.Tab]
	fresh := t == nil
	if fresh && !p.stopped && len(p.tabs) < p.options.MaxTabs {
		t = &tab{id: rand.Text(), share: fair.NewConnection()}
		input, keys := io.Pipe()
		t.keys, t.conn = keys, term.New(term.Options{Input: input, Output: t, Abort: t.cutSocket, Limits: p.options.Limits})
		t.expiry = time.AfterFunc(tabKept, func() { _ = keys.Close() })
		p.tabs[t.id] = t
		p.sessions.Add(1)
	}
	p.mu.Unlock()
	if t == nil {
		return nil
	}
	t.attach(socket, h.size(), fresh)
	if fresh {
		go p.run(t, term.Client{Transport: "web", Address: address, Token: h.Token, Remember: t.remember})
	}
	return t
}

func (p *Pages) run(t *tab, client term.Client) {
	defer p.sessions.Done()
	defer t.share.Disconnect()
	defer context.AfterFunc(p.ctx, t.share.Disconnect)()
	t.conn.Serve(fair.WithConnection(p.ctx, t.share), p.options.Handler, client)
	p.mu.Lock()
	delete(p.tabs, t.id)
	p.mu.Unlock()
	t.expiry.Stop()
	_ = t.keys.Close() // this never fails

	// The page reconnects by itself after any status except the normal one.
	status := websocket.StatusNormalClosure
	if p.ctx.Err() != nil {
		status = websocket.StatusServiceRestart
	}
	if socket := t.current(); socket != nil {
		go func() { _ = socket.Close(status, "") }() // Close waits for the browser's answer
	}
}

func (t *tab) attach(socket *websocket.Conn, size styled.Size, fresh bool) {
	t.mu.Lock()
	old, token := t.socket, t.token
	t.socket = nil
	t.mu.Unlock()
	if old != nil { // the tab was duplicated, or the old link was lost unnoticed
		go func() { _ = old.Close(websocket.StatusNormalClosure, "This game is now open in another tab.") }()
	}
	send(socket, control{Tab: t.id, Fresh: fresh, Token: token})

	t.mu.Lock()
	defer t.mu.Unlock()
	t.expiry.Stop()
	t.socket = socket
	t.share.Reconnect()
	t.terminal = term.Terminal{Socket: t.terminal.Socket + 1, Size: size}
	t.conn.SetTerminal(t.terminal)
}

func (t *tab) detach(socket *websocket.Conn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == socket {
		t.socket = nil
		t.share.Disconnect()
		t.expiry.Reset(tabKept)
	}
}

func (t *tab) resize(size styled.Size) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.terminal.Size = size
	t.conn.SetTerminal(t.terminal)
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
	if socket := t.current(); socket != nil {
		_ = socket.Write(context.Background(), websocket.MessageBinary, data) // if this blocks too long, cutSocket frees it
	}
	return len(data), nil
}

// remember sends the page a token to store, or "" to forget the one that it has.
func (t *tab) remember(token string) {
	t.mu.Lock()
	t.token = &token
	socket := t.socket
	t.mu.Unlock()
	if socket != nil {
		send(socket, control{Token: &token})
	}
}

const controlTimeout = 5 * time.Second

func send(socket *websocket.Conn, message control) {
	ctx, cancel := context.WithTimeout(context.Background(), controlTimeout)
	defer cancel()
	_ = wsjson.Write(ctx, socket, message) // a failure closes the socket, and its reader sees that
}
