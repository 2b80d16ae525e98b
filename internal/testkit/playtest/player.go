// Package playtest gives tests a player: something that types, and waits for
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

// patience only keeps a failing test from hanging. Nothing is timed by it.
const patience = 60 * time.Second

// A Player types into a connection and reads all that it sends.
type Player struct {
	t     testing.TB
	input io.Writer

	mu       sync.Mutex // guards all below
	changed  *sync.Cond
	received []byte
	consumed int
	emulator *vt.Emulator // nil without a window
	ended    bool
}

// Piped returns a player who sees the output as a stream.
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

// Type sends keys as they are.
func (p *Player) Type(keys string) *Player {
	p.t.Helper()
	if _, err := io.WriteString(p.input, keys); err != nil {
		p.t.Fatalf("typing %.40q: %v\n%s", keys, err, p.Screen())
	}
	return p
}

// Enter sends lines.
func (p *Player) Enter(lines ...string) *Player {
	p.t.Helper()
	return p.Type(strings.Join(lines, "\r\n") + "\r\n")
}

// Expect waits for each text in turn in the stream, after all that earlier
// calls matched. It returns what came up to the end of the last.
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

// See waits until the window shows all the texts at once, and returns it.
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
	timer := time.AfterFunc(patience, func() {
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

// Received is every byte so far.
func (p *Player) Received() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.received)
}

// Screen is what the window shows, or without one, every byte so far.
func (p *Player) Screen() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen()
}

// screen ends each row with a line feed, and with no space before that.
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

// ResizeWindow changes the emulator's size, and tells nobody.
func (p *Player) ResizeWindow(width, height int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.emulator.Resize(width, height)
}

// Eventually waits for something that sends no word of itself.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	giveUp := time.After(patience)
	for again := time.Tick(20 * time.Millisecond); !holds(); {
		select {
		case <-again:
		case <-giveUp:
			t.Fatalf("it never came true that %s", what)
		}
	}
}
