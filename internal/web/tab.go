package web

import (
	"context"
	"crypto/rand"
	"io"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// tabKept is how long a session waits for its tab to come back.
const tabKept = 5 * time.Minute

// A tab is one session, and whichever socket now leads to it.
type tab struct {
	id   string // secret, since it is all that a socket needs
	conn *term.Conn
	keys *io.PipeWriter

	mu       sync.Mutex // guards the rest; never held over a write
	socket   *websocket.Conn
	terminal term.Terminal
	token    *string
	gone     *time.Timer // runs while there is no socket
}

// tabFor attaches a socket to its old session or a new one. It returns nil where
// there is no room for a new one.
func (s *Server) tabFor(h hello, socket *websocket.Conn, address string) *tab {
	s.mu.Lock()
	t := s.tabs[h.Tab]
	fresh := t == nil
	if fresh && len(s.tabs) < s.MaxTabs {
		t = &tab{id: rand.Text()}
		input, keys := io.Pipe()
		t.keys, t.conn = keys, term.New(term.Options{Input: input, Output: t, Abort: t.cutSocket, Limits: s.Limits})
		t.gone = time.AfterFunc(tabKept, func() { _ = keys.Close() })
		s.tabs[t.id] = t
		s.sessions.Add(1)
	}
	s.mu.Unlock()
	if t == nil {
		return nil
	}
	t.attach(socket, h.size(), fresh)
	if fresh {
		go s.run(t, term.Client{Transport: "web", Address: address, Token: h.Token, Remember: t.remember})
	}
	return t
}

func (s *Server) run(t *tab, client term.Client) {
	defer s.sessions.Done()
	t.conn.Serve(s.ctx, s.Handler, client)
	s.mu.Lock()
	delete(s.tabs, t.id)
	s.mu.Unlock()
	t.gone.Stop()
	_ = t.keys.Close() // which never fails

	// The page comes back by itself after any status but the normal one.
	status := websocket.StatusNormalClosure
	if s.ctx.Err() != nil {
		status = websocket.StatusServiceRestart
	}
	if socket := t.current(); socket != nil {
		go func() { _ = socket.Close(status, "") }() // it waits for the browser's answer
	}
}

func (t *tab) attach(socket *websocket.Conn, size styled.Size, fresh bool) {
	t.mu.Lock()
	old, token := t.socket, t.token
	t.socket = nil
	t.mu.Unlock()
	if old != nil { // a duplicated tab, or a link whose loss has not been noticed
		go func() { _ = old.Close(websocket.StatusNormalClosure, "This game is now open in another tab.") }()
	}
	send(socket, note{Tab: t.id, Fresh: fresh, Token: token})

	t.mu.Lock()
	defer t.mu.Unlock()
	t.gone.Stop()
	t.socket = socket
	t.terminal = term.Terminal{Socket: t.terminal.Socket + 1, Size: size}
	t.conn.SetTerminal(t.terminal)
}

func (t *tab) detach(socket *websocket.Conn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == socket {
		t.socket = nil
		t.gone.Reset(tabKept)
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

// Write never fails: what a socket misses, the next is sent whole.
func (t *tab) Write(p []byte) (int, error) {
	if socket := t.current(); socket != nil {
		_ = socket.Write(context.Background(), websocket.MessageBinary, p) // a stall ends in cutSocket
	}
	return len(p), nil
}

func (t *tab) remember(token string) {
	t.mu.Lock()
	t.token = &token
	socket := t.socket
	t.mu.Unlock()
	if socket != nil {
		send(socket, note{Token: &token})
	}
}

const noteTime = 5 * time.Second

func send(socket *websocket.Conn, n note) {
	ctx, cancel := context.WithTimeout(context.Background(), noteTime)
	defer cancel()
	_ = wsjson.Write(ctx, socket, n) // a failure closes the socket, and its reader sees that
}
