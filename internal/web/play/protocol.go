package play

import "warren/internal/text/styled"

// Binary messages carry keys from the browser, and [term.Update] lines to it. Text messages are
// JSON: a hello from the browser, or a control message to it. docs/web-socket.md has the rules.

// A hello is a browser's first message. It sends another whenever its size changes, and an empty
// one to answer each heartbeat.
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

	// Stream names the client's stream of input, which goes on from one socket to the next. Sent
	// is how many bytes it has had so far. Attempt counts the client's sockets.
	Stream  string `json:"stream"`
	Sent    int64  `json:"sent"`
	Attempt int    `json:"attempt"`
	// LogOut ends the session of Tab and revokes Token. The new session is a guest's.
	LogOut bool `json:"log_out"`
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

	news
}

// news is the part of a control message that only version 2 has.
type news struct {
	// Ack is how many bytes of the stream the session has taken. A message that has it is a
	// heartbeat, which the client must answer.
	Ack *int64 `json:"ack,omitzero"`
	// Lost accompanies Fresh, and says what became of the session that the client asked for.
	Lost   string       `json:"lost,omitzero"`
	Player *player      `json:"player,omitzero"`
	Login  *loginResult `json:"login,omitzero"`
	// Ended is the reason that the server has ended the session.
	Ended string `json:"ended,omitzero"`
}

// A player is whoever is using the session.
type player struct {
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
}

// A loginResult answers a name or login command.
type loginResult struct {
	// Pass is the pass of a name that has just been taken.
	Pass string `json:"pass,omitzero"`
	// Error is empty if the command worked.
	Error string `json:"error,omitzero"`
}
