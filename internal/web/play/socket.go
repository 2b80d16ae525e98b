package play

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/fair"
	"warren/internal/transport/term"
	"warren/internal/web"
)

// maxMessage is more than the longest line needs, even in four-byte characters.
const maxMessage = 64 << 10

// readRate limits the bytes that are read from one socket. It is far above the rate at which
// keys are played, and only stops a flood from taking the server's time and memory all at once.
var readRate = fair.Rate{PerSecond: 1 << 20, Burst: 2 * maxMessage}

func (p *Pages) serveSocket(w http.ResponseWriter, r *http.Request) {
	socket, err := web.AcceptSocket(w, r, p.options.PublicHost)
	if err != nil {
		return // AcceptSocket has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxMessage)

	var h hello
	greeting, cancel := context.WithTimeout(p.ctx, p.options.HandshakeTime)
	defer cancel()
	if wsjson.Read(greeting, socket, &h) != nil {
		return
	}
	share := fair.NewConnection()
	if h.LogOut {
		share = p.logOut(fair.WithConnection(greeting, share), h.Tab, h.Token)
		h.Tab, h.Token, h.Seat = "", "", ""
	}
	t, fresh, err := p.attach(h, socket, share)
	if err != nil {
		_ = socket.Close(websocket.StatusTryAgainLater, err.Error())
		return
	}
	defer p.detach(t, socket)
	welcome := control{Fresh: fresh}
	if fresh {
		welcome.Lost = p.explainLoss(h.Tab)
	}
	t.greet(socket, h, welcome)
	if fresh {
		go p.run(t, term.Client{
			Transport: "web", Address: r.RemoteAddr, Token: h.Token, Remember: t.remember,
			Seat: h.Seat, RememberSeat: t.rememberSeat, Away: t.isAway, Offline: t.offlineFor,
			Identify: t.identify, AnswerLogin: t.answerLogin,
		})
	}

	reading, stop := context.WithCancel(context.Background())
	defer stop()
	if h.rich() {
		go t.beat(reading, socket)
	} else {
		go ping(reading, socket)
	}
	t.read(socket, h)
}

// read passes a socket's messages to the tab until the socket closes, which it does when the
// tab's session ends. h is the socket's first message.
func (t *tab) read(socket *websocket.Conn, h hello) {
	var uploads uploader
	for limiter := readRate.NewLimiter(); ; {
		kind, data, err := socket.Read(context.Background())
		if err != nil {
			return
		}
		if limiter.WaitN(t.ctx, len(data)) != nil {
			<-t.done // returning sooner would close the socket before the client is told why
			return
		}
		switch {
		case kind == websocket.MessageBinary:
			t.feed(socket, data)
		case json.Unmarshal(data, &h) == nil:
			t.resize(socket, h.size())
			if upload, finished := uploads.take(data); finished {
				t.feedUpload(socket, upload)
			}
		}
	}
}
