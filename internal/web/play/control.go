package play

import (
	"context"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// remember sends the page a token to store, or "" to forget the one that it has.
func (t *tab) remember(token string) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	t.standing.Token = &token
	if socket := t.output(); socket != nil {
		send(socket, control{Token: &token})
	}
}

// lastToken returns the last value given to remember.
func (t *tab) lastToken() string {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	if t.standing.Token == nil {
		return ""
	}
	return *t.standing.Token
}

// rememberSeat sends the page the code that takes its seat back, or "" to forget the one that it has.
func (t *tab) rememberSeat(rejoinCode string) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	t.standing.Seat = &rejoinCode
	if socket := t.output(); socket != nil {
		send(socket, control{Seat: &rejoinCode})
	}
}

// identify tells the page who is playing.
func (t *tab) identify(name string, guest bool) { t.sendNews(news{Player: &player{name, guest}}) }

// answerLogin gives the page's form the result of a name or login command.
func (t *tab) answerLogin(newPass string, err error) {
	result := &loginResult{Pass: newPass}
	if err != nil {
		result.Error = err.Error()
	}
	t.sendNews(news{Login: result})
}

// sendNews sends a message, unless the client speaks only version 1.
func (t *tab) sendNews(message news) {
	t.controlMu.Lock()
	defer t.controlMu.Unlock()
	if message.Player != nil {
		t.standing.Player = message.Player
	}
	t.mu.Lock()
	socket, ready := t.socket, t.greeted && t.terminal.Rich
	t.mu.Unlock()
	if ready {
		send(socket, control{news: message})
	}
}

const controlTimeout = 5 * time.Second

func send(socket *websocket.Conn, message control) {
	ctx, cancel := context.WithTimeout(context.Background(), controlTimeout)
	defer cancel()
	_ = wsjson.Write(ctx, socket, message) // a failure closes the socket, and its reader sees that
}
