package e2e

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/testkit/playtest"
)

// A richSocket speaks version 2 of the socket's protocol, but answers no heartbeat.
type richSocket struct {
	*websocket.Conn
	t       *testing.T
	welcome struct {
		Tab, Lost string
		Ack       int
	}
}

func openRichSocket(t *testing.T, server *testServer, hello map[string]any) *richSocket {
	t.Helper()
	socket, _ := dialWebSocket(t, nil, server.site(), server.site())
	s := &richSocket{Conn: socket, t: t}
	hello["protocol"] = 2
	playtest.Check(t, wsjson.Write(t.Context(), socket, hello))
	playtest.Check(t, wsjson.Read(t.Context(), socket, &s.welcome))
	return s
}

// exchange sends keys, and reads as far as a message that contains want.
func (s *richSocket) exchange(keys, want string) {
	s.t.Helper()
	playtest.Check(s.t, s.Write(s.t.Context(), websocket.MessageBinary, []byte(keys)))
	for {
		_, data, err := s.Read(s.t.Context())
		playtest.Check(s.t, err)
		if strings.Contains(string(data), want) {
			return
		}
	}
}

func (s *richSocket) hangUp(server *testServer) {
	playtest.Check(s.t, s.CloseNow())
	server.awaitMetrics(`warren_connections{transport="web"} 0`)
}

func TestAStreamOfInputGoesOnFromOneSocketToTheNext(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	const begun = "play maze1\nee"
	first := openRichSocket(t, server, map[string]any{"stream": "a", "attempt": 1})
	first.exchange(begun, `{"ack":13}`)

	second := openRichSocket(t, server, map[string]any{"tab": first.welcome.Tab, "stream": "a", "attempt": 3, "sent": 20})
	assertEqual(t, "the bytes taken", second.welcome.Ack, len(begun))

	late, _ := dialWebSocket(t, nil, server.site(), server.site())
	playtest.Check(t, wsjson.Write(t.Context(), late, map[string]any{"protocol": 2, "tab": first.welcome.Tab, "stream": "a", "attempt": 2}))
	_, _, err := late.Read(t.Context())
	assertEqual(t, "the answer to a hello that was held up", websocket.CloseStatus(err), websocket.StatusTryAgainLater)

	second.exchange("ssww\n", "won in 6 moves")
}

func TestTheServerClosesASocketThatAnswersNoHeartbeat(t *testing.T) {
	t.Parallel()
	server := startServer(t, withMetrics)
	openRichSocket(t, server, map[string]any{})
	server.awaitMetrics(`warren_connections{transport="web"} 1`)
	server.awaitMetrics(`warren_connections{transport="web"} 0`)
}

func TestAClientOfTheFirstVersionGetsOnlyItsMessages(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	socket, _ := dialWebSocket(t, nil, server.site(), server.site())
	playtest.Check(t, wsjson.Write(t.Context(), socket, map[string]any{"columns": 80, "rows": 24}))
	playtest.Check(t, socket.Write(t.Context(), websocket.MessageBinary, []byte("name Ann\nplay maze1\n"+maze1Solution+"\nno\nlogout\nquit\n")))

	fields, screen := map[string]json.RawMessage{}, ""
	kind, data, err := socket.Read(t.Context())
	for ; err == nil; kind, data, err = socket.Read(t.Context()) {
		if kind == websocket.MessageBinary {
			screen += string(data)
		} else {
			playtest.Check(t, json.Unmarshal(data, &fields))
		}
	}
	assertEqual(t, "the close code", websocket.CloseStatus(err), websocket.StatusNormalClosure)
	assertEqual(t, "whether the session was played to its end", strings.Contains(screen, "Goodbye"), true)
	for line := range strings.Lines(screen) {
		playtest.Check(t, json.Unmarshal([]byte(line), &fields))
	}
	known := strings.Fields("tab fresh token seat reset print rows page prompt secret recalled")
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool { return slices.Contains(known, name) })
	assertEqual(t, "the new fields", strings.Join(slices.Sorted(maps.Keys(fields)), " "), "")
}
