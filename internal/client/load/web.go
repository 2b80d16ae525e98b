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

// A tab is a link over a WebSocket, which behaves like a browser tab.
type tab struct {
	ctx    context.Context
	socket *websocket.Conn
	// partial holds the start of an update whose end has not arrived yet.
	partial []byte
}

func (r *run) openWeb(ctx context.Context, conn net.Conn) (link, error) {
	conn = newWriteFirstConn(ctx, conn)
	over := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	//nolint:bodyclose // the library owns the body
	socket, response, err := websocket.Dial(ctx, "ws://"+r.Server+"/socket", &websocket.DialOptions{HTTPClient: &http.Client{Transport: over}})
	if err != nil && response != nil && response.StatusCode == http.StatusServiceUnavailable {
		message, _ := io.ReadAll(response.Body) // the library has buffered the start of the body
		return nil, fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(message))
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

func (t *tab) receive(w *window) (int, error) {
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

// A writeFirstConn blocks reads until after the first write. A server that is full sends its
// response before it gets the request, and net/http would discard a response that came so
// early.
type writeFirstConn struct {
	net.Conn
	written     <-chan struct{}
	markWritten func()
}

func newWriteFirstConn(ctx context.Context, conn net.Conn) writeFirstConn {
	waiting, markWritten := context.WithCancel(ctx)
	return writeFirstConn{conn, waiting.Done(), markWritten}
}

func (c writeFirstConn) Write(p []byte) (int, error) {
	defer c.markWritten()
	return c.Conn.Write(p)
}

func (c writeFirstConn) Read(p []byte) (int, error) {
	<-c.written
	return c.Conn.Read(p)
}
