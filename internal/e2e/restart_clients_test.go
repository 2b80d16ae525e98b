package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/testkit/playtest"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// A scriptedTab does what the play page does, without a browser. It remembers its session,
// its login and its seat, and gives them to each server that it connects to.
type scriptedTab struct {
	mu     sync.Mutex // guards the fields below
	memory struct {
		Tab   string `json:"tab"`
		Token string `json:"token"`
		Seat  string `json:"seat"`
	}
	page []styled.Line
}

// connect returns a player who reads each printed line, and the whole page whenever it changes.
func (b *scriptedTab) connect(t *testing.T, server *testServer) *playtest.Player {
	t.Helper()
	socket, status := dialWebSocket(t, nil, server.site(), server.site())
	if socket == nil {
		t.Fatalf("the socket was refused with %d", status)
	}
	b.mu.Lock()
	hello := map[string]any{"tab": b.memory.Tab, "token": b.memory.Token, "seat": b.memory.Seat, "columns": 120, "rows": 70}
	b.mu.Unlock()
	playtest.Check(t, wsjson.Write(t.Context(), socket, hello))

	updates, fromSocket := io.Pipe()
	go func() {
		defer fromSocket.Close()
		for kind, data, err := socket.Read(context.Background()); err == nil; kind, data, err = socket.Read(context.Background()) {
			if kind == websocket.MessageBinary {
				_, _ = fromSocket.Write(data)
			} else {
				b.remember(data)
			}
		}
	}()
	text, toPlayer := io.Pipe()
	go func() {
		defer toPlayer.Close()
		lines := bufio.NewScanner(updates)
		for lines.Buffer(nil, 1<<20); lines.Scan(); {
			var update term.Update
			if json.Unmarshal(lines.Bytes(), &update) == nil {
				_, _ = io.WriteString(toPlayer, b.apply(update))
			}
		}
	}()
	return playtest.Piped(t, websocket.NetConn(t.Context(), socket, websocket.MessageBinary), text)
}

func (b *scriptedTab) remember(message []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_ = json.Unmarshal(message, &b.memory) // a field that the message lacks keeps its value
}

// apply changes the page, and returns the text that the update shows.
func (b *scriptedTab) apply(update term.Update) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if update.Rows == 0 {
		return textOf(update.Print)
	}
	b.page = append(b.page, make([]styled.Line, max(update.Rows-len(b.page), 0))...)[:update.Rows]
	for row, line := range update.Page {
		b.page[row] = line
	}
	return textOf(b.page)
}

func (b *scriptedTab) pageText() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return textOf(b.page)
}

func textOf(lines []styled.Line) string {
	var text strings.Builder
	for _, line := range lines {
		for _, span := range line {
			text.WriteString(span.Text)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// A returningRacer plays one race over as many connections as it takes.
type returningRacer struct {
	*playtest.Player
	t         *testing.T
	transport string
	tab       scriptedTab // used only by a browser

	name string
	// login is empty for a guest. login and rejoin are the commands that lead back to the seat.
	login, rejoin string
	route         string
	// typed is how many of the route's moves have been sent.
	typed int
}

func (r *returningRacer) connect(server *testServer) {
	r.t.Helper()
	switch r.transport {
	case "ssh":
		r.Player = server.pipe().Player
	case "telnet":
		r.Player = server.telnet().Player
	case "browser":
		r.Player = r.tab.connect(r.t, server)
	}
}

func (r *returningRacer) join(code string) {
	r.t.Helper()
	r.Enter("join " + code).Expect("If you drop: ")
	r.rejoin = strings.TrimSpace(r.Expect("\n"))
}

// comeBack connects again, and goes on from wherever the server says that the racer is.
func (r *returningRacer) comeBack(server *testServer) {
	r.t.Helper()
	r.connect(server)
	switch {
	case r.transport == "browser":
	case r.login != "":
		r.Enter(r.login).Expect("Your seat in room ", " is being kept")
		r.Enter("rejoin")
	default:
		r.Enter(r.rejoin)
	}
	r.Expect("Moves: ", "\n")
	r.typed = r.movesShown()
}

// typeUpTo sends the route's moves up to a total, each on a line of its own.
func (r *returningRacer) typeUpTo(total int) {
	r.t.Helper()
	if total = min(total, len(r.route)); total > r.typed {
		r.Enter(strings.Split(r.route[r.typed:total], "")...)
		r.typed = total
	}
}

var movesCount = regexp.MustCompile(`Moves: (\d+)`)

// movesShown returns the latest count of moves that this connection has been shown.
func (r *returningRacer) movesShown() int {
	text := r.Received()
	moves, _ := strconv.Atoi(movesCount.FindStringSubmatch(text[strings.LastIndex(text, "Moves: "):] + "Moves: 0")[1])
	return moves
}

// awaitMoves waits until the racer has been shown at least some moves, or all of the route.
func (r *returningRacer) awaitMoves(moves int) {
	r.t.Helper()
	moves = min(moves, len(r.route))
	playtest.Eventually(r.t, fmt.Sprint(r.name, " is shown move ", moves), func() bool { return r.movesShown() >= moves })
}

// panelNameWidth is the most that a page's standings show of a name.
const panelNameWidth = 14

var standingsRow = regexp.MustCompile(`(\d+)\. +(?:[>a-z0-9] )?(\S+) +(\d+) in (\S+ ?s)`)

// standings waits for the race to end. It returns the rank, name and moves in each row, and each row's time.
func (r *returningRacer) standings() (places, times string) {
	r.t.Helper()
	var text string
	if r.transport == "browser" {
		r.Expect("rematch")
		text = r.tab.pageText()
	} else {
		text = finalStandings(r.Player)
	}
	for _, row := range standingsRow.FindAllStringSubmatch(text, -1) {
		places += fmt.Sprintln(row[1], styled.Shorten(row[2], panelNameWidth), row[3])
		times += row[4] + "\n"
	}
	return places, times
}
