package play

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/fair"
	"warren/internal/text/styled"
	"warren/internal/transport/gate"
	"warren/internal/transport/term"
)

// Binary messages carry keys from the browser, and [term.Update] lines to it. Text
// messages are JSON: a hello from the browser, or a control message to it.

// A hello is a browser's first message. It sends another whenever its size changes.
type hello struct {
	// Protocol is the version that the client speaks. The first version does not send it.
	Protocol int `json:"protocol"`
	// Tab is the session to go back to, if it still runs.
	Tab string `json:"tab"`
	// Token logs a new session in.
	Token string `json:"token"`
	// Seat takes a new session back into the room that the last one was in.
	Seat    string `json:"seat"`
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
}

func (h hello) rich() bool { return h.Protocol >= 2 }

func (h hello) size() styled.Size { return styled.Size{Width: h.Columns, Height: h.Rows} }

// A control message is for the page's script, and is not shown.
type control struct {
	Tab string `json:"tab,omitzero"`
	// Fresh is true, along with Tab, if the session is new.
	Fresh bool `json:"fresh,omitzero"`
	// Token is empty once the player is a guest again.
	Token *string `json:"token,omitzero"`
	// Seat is for the next hello. It is empty once the player has left their room.
	Seat *string `json:"seat,omitzero"`
}

// maxMessage is more than the longest line needs, even in four-byte characters.
const maxMessage = 64 << 10

// readRate limits the bytes that are read from one socket. It is far above the rate at which
// keys are played, and only stops a flood from taking the server's time and memory all at once.
var readRate = fair.Rate{PerSecond: 1 << 20, Burst: 2 * maxMessage}

func (p *Pages) serveSocket(w http.ResponseWriter, r *http.Request) {
	// The library refuses any other origin than the request's own host.
	options := &websocket.AcceptOptions{}
	if p.options.PublicHost != "" {
		options.OriginPatterns = []string{p.options.PublicHost}
	}
	socket, err := websocket.Accept(w, r, options)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxMessage)

	var h hello
	greeting, cancel := context.WithTimeout(p.ctx, p.options.HandshakeTime)
	defer cancel()
	if wsjson.Read(greeting, socket, &h) != nil {
		return
	}
	t, fresh := p.attach(h.Tab, socket)
	if t == nil {
		p.options.Gate.Refused("tabs")
		_ = socket.Close(websocket.StatusTryAgainLater, gate.FullMessage)
		return
	}
	defer p.detach(t, socket)
	t.greet(socket, h, fresh)
	if fresh {
		go p.run(t, term.Client{
			Transport: "web", Address: r.RemoteAddr, Token: h.Token, Remember: t.remember,
			Seat: h.Seat, RememberSeat: t.rememberSeat, Away: t.isAway,
		})
	}
	var uploads uploader
	for limiter := readRate.NewLimiter(); ; {
		// The tab closes the socket when its session ends.
		kind, data, err := socket.Read(context.Background())
		switch {
		case err != nil, limiter.WaitN(t.ctx, len(data)) != nil:
			return
		case kind == websocket.MessageBinary:
			t.feed(socket, data)
		case uploads.take(data, func(upload term.Upload) { t.feedUpload(socket, upload) }):
		case json.Unmarshal(data, &h) == nil:
			t.resize(socket, h.size())
		}
	}
}
