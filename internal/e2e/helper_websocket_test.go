package e2e

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/testkit/playtest"
)

func (s *testServer) site() string { return "http://" + s.listening["Web"] }

// dialWebSocket gives the status with which a page from an origin is answered.
func dialWebSocket(t *testing.T, client *http.Client, site, origin string) (*websocket.Conn, int) {
	t.Helper()
	options := &websocket.DialOptions{HTTPClient: client, HTTPHeader: http.Header{"Origin": {origin}}}
	socket, response, err := websocket.Dial(t.Context(), site+"/socket", options) //nolint:bodyclose // the library does
	if response == nil {
		t.Fatal(err)
	}
	if err == nil {
		t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, response.StatusCode
}

// socketPlayer sees a socket's notes and updates as they are sent.
func socketPlayer(t *testing.T, client *http.Client, site, token string) *playtest.Player {
	t.Helper()
	socket, status := dialWebSocket(t, client, site, site)
	if socket == nil {
		t.Fatalf("the socket was refused with %d", status)
	}
	playtest.Check(t, wsjson.Write(t.Context(), socket, map[string]any{"token": token, "columns": 200}))
	output, messages := io.Pipe()
	go func() {
		defer messages.Close()
		for _, data, err := socket.Read(context.Background()); err == nil; _, data, err = socket.Read(context.Background()) {
			_, _ = messages.Write(data)
		}
	}()
	return playtest.Piped(t, websocket.NetConn(t.Context(), socket, websocket.MessageBinary), output)
}
