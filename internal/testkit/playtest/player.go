// Package playtest provides a player for tests. A player types, and waits for
// what a person would see.
package playtest

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

// timeout only stops a failing test from hanging. No test depends on its length.
const timeout = 60 * time.Second

// A Player types into a connection and reads all that it sends.
type Player struct {
	t     testing.TB
	input io.Writer

	mu       sync.Mutex // guards the fields below
	changed  *sync.Cond
	received []byte
	consumed int          // how much of received Expect has passed
	emulator *vt.Emulator // nil without a terminal
	ended    bool
}

// Piped returns a player with no terminal, who sees the output as a stream of bytes.
func Piped(t testing.TB, input io.Writer, output io.Reader) *Player {
	return start(&Player{t: t, input: input}, output)
}

// Windowed returns a player who sees the output through a terminal emulator.
func Windowed(t testing.TB, input io.Writer, output io.Reader, width, height int) *Player {
	return start(&Player{t: t, input: input, emulator: vt.NewEmulator(width, height)}, output)
}

func start(p *Player, output io.Reader) *Player {
	p.changed = sync.NewCond(&p.mu)
	go func() {
		buffer := make([]byte, 32<<10)
		for ended := false; !ended; {
			n, err := output.Read(buffer)
			ended = err != nil
			p.mu.Lock()
			p.received, p.ended = append(p.received, buffer[:n]...), ended
			if p.emulator != nil {
				_, _ = p.emulator.Write(buffer[:n]) // fails only once closed
			}
			p.mu.Unlock()
			p.changed.Broadcast()
		}
	}()
	return p
}

// Type sends the keys unchanged.
func (p *Player) Type(keys string) *Player {
	p.t.Helper()
	if _, err := io.WriteString(p.input, keys); err != nil {
		p.t.Fatalf("typing %.40q: %v\n%s", keys, err, p.Screen())
	}
	return p
}

// Enter sends each line, followed by CR LF.
func (p *Player) Enter(lines ...string) *Player {
	p.t.Helper()
	return p.Type(strings.Join(lines, "\r\n") + "\r\n")
}

// Expect waits for the texts in order, starting where the previous call's match ended. It returns the
// output from there to the end of the last text.
func (p *Player) Expect(texts ...string) string {
	p.t.Helper()
	var passed []byte
	for _, text := range texts {
		p.await(text, func() bool {
			at := bytes.Index(p.received[p.consumed:], []byte(text))
			if at >= 0 {
				passed = append(passed, p.received[p.consumed:][:at+len(text)]...)
				p.consumed += at + len(text)
			}
			return at >= 0
		})
	}
	return string(passed)
}

// See waits until the screen shows all the texts at once, and returns the screen.
func (p *Player) See(texts ...string) string {
	p.t.Helper()
	var screen string
	p.await(strings.Join(texts, " and "), func() bool {
		screen = p.screen()
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
	return screen
}

// End waits for the output to end, and returns all of it.
func (p *Player) End() string {
	p.t.Helper()
	p.await("the end of the output", func() bool { return p.ended })
	return p.Received()
}

func (p *Player) await(what string, arrived func() bool) {
	p.t.Helper()
	gaveUp := false
	timer := time.AfterFunc(timeout, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		gaveUp = true
		p.changed.Broadcast()
	})
	defer timer.Stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	for !arrived() {
		if p.ended || gaveUp {
			screen := p.screen()
			p.t.Fatalf("never saw %q in:\n%s", what, screen[max(len(screen)-4000, 0):])
		}
		p.changed.Wait()
	}
}

// Received returns every byte received so far.
func (p *Player) Received() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.received)
}

// Screen returns what the terminal shows. Without a terminal, it returns every byte received so far.
func (p *Player) Screen() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen()
}

// screen is Screen for a caller that holds mu. Each row loses its trailing spaces, and ends with a line
// feed.
func (p *Player) screen() string {
	if p.emulator == nil {
		return string(p.received)
	}
	var screen strings.Builder
	for row := range strings.SplitSeq(p.emulator.String(), "\n") {
		screen.WriteString(strings.TrimRight(row, " ") + "\n")
	}
	return screen.String()
}

// ResizeWindow changes the emulator's size without telling the server.
func (p *Player) ResizeWindow(width, height int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.emulator.Resize(width, height)
}

// Eventually polls until the condition is true, and fails the test if that takes too long. Use it for a
// change that produces no output to wait for.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	giveUp := time.After(timeout)
	for again := time.Tick(20 * time.Millisecond); !condition(); {
		select {
		case <-again:
		case <-giveUp:
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}
