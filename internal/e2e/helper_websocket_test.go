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

// dialWebSocket opens the site's socket as a page from origin would. It returns the socket, which is nil if
// it was refused, and the HTTP status.
func dialWebSocket(t *testing.T, client *http.Client, site, origin string) (*websocket.Conn, int) {
	t.Helper()
	options := &websocket.DialOptions{HTTPClient: client, HTTPHeader: http.Header{"Origin": {origin}}}
	socket, response, err := websocket.Dial(t.Context(), site+"/socket", options) //nolint:bodyclose // the library closes it
	if response == nil {
		t.Fatal(err)
	}
	if err == nil {
		t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, response.StatusCode
}

// socketPlayer returns a player who reads the raw JSON messages of the site's socket.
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
