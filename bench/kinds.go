package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"golang.org/x/crypto/ssh"
)

// A kind is one way in which a student might try to use up what others need.
type kind struct {
	name string
	// steps is the number of steps in one round.
	steps int
	// round makes that many steps, and records each. It returns an error if it cannot begin.
	round func(m *mischiefMaker, ctx context.Context, steps int) error
}

// kinds lists the kinds of mischievous client. In a mix of 10 clients, the first two kinds
// have two clients each.
func kinds() []kind {
	return []kind{
		{"guesses", 190, (*mischiefMaker).guessPasses},
		{"levels", 729, (*mischiefMaker).generateLevels},
		{"tabs", 100, (*mischiefMaker).abandonTabs},
		{"replays", 60, (*mischiefMaker).fetchReplays},
		{"seats", 499, (*mischiefMaker).abandonSeats},
		{"enrolments", 3000, (*mischiefMaker).enrolNames},
		{"tasks", 1000, (*mischiefMaker).listTasks},
		{"pauses", 30, (*mischiefMaker).hangUpInPause},
	}
}

func kindNames() (names []string) {
	for _, k := range kinds() {
		names = append(names, k.name)
	}
	return names
}

// guessPasses opens a tab in each step, sends 30 wrong log-ins for a student of the timed
// class, and closes the tab.
func (m *mischiefMaker) guessPasses(ctx context.Context, steps int) error {
	wrong := slip{Player: m.School.Class[0].Player, Pass: "not-the-right-pass"}
	keys := []byte(strings.Repeat(wrong.loginLine()+"\r", 30))
	m.repeat(ctx, steps, func(ctx context.Context) error { return m.typeAndCloseTab(ctx, keys, 1) })
	return nil
}

// abandonTabs opens a tab in each step, sends nearly the 2 MiB of input that a session may
// queue, and closes the tab.
func (m *mischiefMaker) abandonTabs(ctx context.Context, steps int) error {
	keys := bytes.Repeat([]byte("help\r"), 12_000)
	m.repeat(ctx, steps, func(ctx context.Context) error { return m.typeAndCloseTab(ctx, keys, 32) })
	return nil
}

// typeAndCloseTab opens a tab, sends the same keys in a number of messages, and closes the tab
// without waiting for their answers.
func (m *mischiefMaker) typeAndCloseTab(ctx context.Context, keys []byte, messages int) error {
	//nolint:bodyclose // the library owns the body
	socket, _, err := websocket.Dial(ctx, "ws://"+m.Ports.Web.String()+"/socket", &websocket.DialOptions{HTTPClient: m.webClient(ctx)})
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	if err := socket.Write(ctx, websocket.MessageText, []byte(`{"columns":80,"rows":24}`)); err != nil {
		return err
	}
	if _, _, err := socket.Read(ctx); err != nil {
		return err
	}
	for range messages {
		if err := socket.Write(ctx, websocket.MessageBinary, keys); err != nil {
			return err
		}
	}
	// Close waits for the server's reply, so the server has had all the keys by the time it returns.
	return socket.Close(websocket.StatusGoingAway, "")
}

// webClient returns a client that connects only to the server's web port, whatever a URL or a
// redirect says. Its connections are closed when ctx is done.
func (m *mischiefMaker) webClient(ctx context.Context) *http.Client {
	dial := func(context.Context, string, string) (net.Conn, error) { return m.Ports.Web.dial(ctx) }
	return &http.Client{Transport: &http.Transport{DialContext: dial}}
}

// fetchReplays fetches the long game's replay in each step. The steps all run at once.
func (m *mischiefMaker) fetchReplays(ctx context.Context, steps int) error {
	fetch := func(ctx context.Context) error {
		response, err := m.webClient(ctx).Get("http://" + m.Ports.Web.String() + "/replay/" + m.School.LongReplay + "/game.json")
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return errors.New(response.Status)
		}
		_, err = io.Copy(io.Discard, response.Body)
		return err
	}
	var group sync.WaitGroup
	for range steps {
		group.Go(func() { m.repeat(ctx, 1, fetch) })
	}
	group.Wait()
	return nil
}

// abandonSeats connects as a guest in each step, joins the teacher's room and hangs up.
func (m *mischiefMaker) abandonSeats(ctx context.Context, steps int) error {
	m.repeat(ctx, steps, func(ctx context.Context) error {
		menu, err := m.openGuestMenu(ctx)
		if err != nil {
			return err
		}
		return menu.require("join "+m.Room, "room "+m.Room+promptEnd)
	})
	return nil
}

// enrolNames takes a name in each step, enrols in the timed class and logs out. The steps of a
// round share one session.
func (m *mischiefMaker) enrolNames(ctx context.Context, steps int) error {
	menu, err := m.openGuestMenu(ctx)
	if err != nil {
		return err
	}
	m.repeat(ctx, steps, func(context.Context) error {
		if err := menu.require(fmt.Sprint("name Extra", m.nextSerial()), "You are now"); err != nil {
			return err
		}
		return cmp.Or(menu.require("enrol "+m.School.EnrolCode, "You are now in"), menu.require("logout", "logged out"))
	})
	return nil
}

func (m *mischiefMaker) openGuestMenu(ctx context.Context) (*dialogue, error) {
	client, err := m.Ports.SSH.dialGuest(ctx)
	if err != nil {
		return nil, err
	}
	return client.openMenu(false)
}

// generateLevels asks for a new 200 by 200 maze on a new channel in each step, and moves in it
// so that the level is stored. The steps of a round share one connection.
func (m *mischiefMaker) generateLevels(ctx context.Context, steps int) error {
	client, err := m.Ports.SSH.dialSSH(ctx, explorer, m.key)
	if err != nil {
		return err
	}
	m.repeat(ctx, steps, func(context.Context) error {
		// At least one of the four directions is open.
		return playUnwonGame(client, fmt.Sprint("maze:200x200:", m.nextSerial()), "n\ne\ns\nw\n")
	})
	return nil
}

// playUnwonGame plays some moves as a remote command, and returns an error unless one counted.
func playUnwonGame(client sshClient, level, moves string) error {
	output, err := client.run("play "+level, moves+"q\n")
	// The exit status is 1 whenever a game is not won.
	if _, exited := errors.AsType[*ssh.ExitError](err); exited && strings.Contains(output, "Moves: 1") {
		return nil
	}
	return cmp.Or(err, errors.New("the game was won"))
}

// listTasks runs "tasks" in each step, as the student who has the one-move games. It uses 100
// channels at once. A connection has only 5 of them, because a server allows 10, and may still
// be counting a channel that has just closed. Every connection first adds a one-move game, so
// that the marks are not the same as in the last round.
func (m *mischiefMaker) listTasks(ctx context.Context, steps int) error {
	const channelsOnConnection, stepsOnChannel = 5, 10
	var group sync.WaitGroup
	defer group.Wait()
	for steps > 0 {
		client, err := m.Ports.SSH.dialSSH(ctx, hoarder, m.key)
		if err != nil {
			return err
		}
		var shares []int
		for ; steps > 0 && len(shares) < channelsOnConnection; steps -= stepsOnChannel {
			shares = append(shares, min(steps, stepsOnChannel))
		}
		list := func(context.Context) error {
			_, err := client.run("tasks", "")
			return err
		}
		group.Go(func() {
			if err := playUnwonGame(client, "lab", "e\n"); err != nil {
				m.record(ctx, err)
			}
			for _, share := range shares {
				group.Go(func() { m.repeat(ctx, share, list) })
			}
		})
	}
	return nil
}

// hangUpInPause connects by telnet in each step, logs in as a student of the paused class, and
// hangs up once it is told of the pause.
func (m *mischiefMaker) hangUpInPause(ctx context.Context, steps int) error {
	next := m.number
	m.repeat(ctx, steps, func(ctx context.Context) error {
		conn, err := m.Ports.Telnet.dial(ctx)
		if err != nil {
			return err
		}
		// A client that ignores telnet's negotiation gets a session with no terminal.
		menu := &dialogue{keys: conn, output: conn, enter: "\r\n"}
		if _, err := menu.readUntil(promptEnd); err != nil {
			return err
		}
		// Each step uses another name, because logging in closes that name's earlier connection.
		next++
		answer, err := menu.ask(m.School.Paused[next%len(m.School.Paused)].loginLine(), "Paused", promptEnd)
		if err == nil && !strings.Contains(answer, "Welcome back") {
			return errors.New(excerpt(answer))
		}
		if err == nil && !strings.Contains(answer, "Paused") {
			_, err = menu.readUntil("Paused")
		}
		return err
	})
	return nil
}
