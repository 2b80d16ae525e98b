package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/coder/websocket"

	"warren/internal/transport/term"
)

// A tab is a link by WebSocket.
type tab struct {
	ctx    context.Context
	socket *websocket.Conn
	// partial is the start of an update whose end is yet to come.
	partial []byte
}

func (r *run) openWeb(ctx context.Context, conn net.Conn) (link, error) {
	conn = newPatientConn(ctx, conn)
	over := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	//nolint:bodyclose // the library owns the body
	socket, response, err := websocket.Dial(ctx, "ws://"+r.Server+"/socket", &websocket.DialOptions{HTTPClient: &http.Client{Transport: over}})
	if err != nil && response != nil && response.StatusCode == http.StatusServiceUnavailable {
		said, _ := io.ReadAll(response.Body) // the library has it in memory, cut short
		return nil, fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(said))
	}
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	socket.SetReadLimit(1 << 20)
	hello := fmt.Appendf(nil, `{"columns":%d,"rows":%d}`, columns, rows)
	return &tab{ctx: context.WithoutCancel(ctx), socket: socket}, socket.Write(ctx, websocket.MessageText, hello)
}

func (t *tab) Write(keys []byte) (int, error) {
	return len(keys), t.socket.Write(t.ctx, websocket.MessageBinary, keys)
}

func (t *tab) show(w *window) (int, error) {
	kind, data, err := t.socket.Read(t.ctx)
	if err != nil || kind != websocket.MessageBinary || w == nil {
		return 0, err
	}
	t.partial = append(t.partial, data...)
	for {
		text, rest, whole := bytes.Cut(t.partial, []byte("\n"))
		if !whole {
			return len(data), nil
		}
		var update term.Update
		if err := json.Unmarshal(text, &update); err != nil {
			return 0, err
		}
		w.update(update)
		t.partial = rest
	}
}

// A patientConn reads nothing until it has written. A full server answers
// before it is asked, and net/http would throw that answer away.
type patientConn struct {
	net.Conn
	asked <-chan struct{}
	ask   func()
}

func newPatientConn(ctx context.Context, conn net.Conn) patientConn {
	waiting, ask := context.WithCancel(ctx)
	return patientConn{conn, waiting.Done(), ask}
}

func (c patientConn) Write(p []byte) (int, error) {
	defer c.ask()
	return c.Conn.Write(p)
}

func (c patientConn) Read(p []byte) (int, error) {
	<-c.asked
	return c.Conn.Read(p)
}
