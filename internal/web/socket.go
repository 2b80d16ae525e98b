package web

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/text/styled"
	"warren/internal/transport/gate"
)

// Binary messages carry keys one way and [term.Update] lines the other. Text
// messages are the two types below.

// A hello is a browser's first message. Later ones give only a new size.
type hello struct {
	// Tab is the session to go back to, if it still runs.
	Tab string `json:"tab"`
	// Token logs a new session in.
	Token   string `json:"token"`
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
}

func (h hello) size() styled.Size { return styled.Size{Width: h.Columns, Height: h.Rows} }

// A note is for the page, not the screen.
type note struct {
	Tab string `json:"tab,omitzero"`
	// Fresh is set with Tab where the session is new.
	Fresh bool `json:"fresh,omitzero"`
	// Token is empty once the player is a guest again.
	Token *string `json:"token,omitzero"`
}

// maxMessage is above the longest line, in the longest characters.
const maxMessage = 64 << 10

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// The library refuses any other origin than the request's own host.
	options := &websocket.AcceptOptions{}
	if s.PublicHost != "" {
		options.OriginPatterns = []string{s.PublicHost}
	}
	socket, err := websocket.Accept(w, r, options)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxMessage)

	var h hello
	greeting, cancel := context.WithTimeout(s.ctx, s.HandshakeTime)
	defer cancel()
	if wsjson.Read(greeting, socket, &h) != nil {
		return
	}
	t := s.tabFor(h, socket, r.RemoteAddr)
	if t == nil {
		s.Gate.Refused("tabs")
		_ = socket.Close(websocket.StatusTryAgainLater, gate.Full)
		return
	}
	defer t.detach(socket)
	for {
		// The tab closes the socket when its session ends.
		kind, data, err := socket.Read(context.Background())
		switch {
		case err != nil:
			return
		case kind == websocket.MessageBinary:
			_, _ = t.keys.Write(data) // fails only once the session has ended
		case json.Unmarshal(data, &h) == nil:
			t.resize(h.size())
		}
	}
}
