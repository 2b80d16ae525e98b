//go:build !race

package ui_test

import (
	"io"
	"log/slog"
	"runtime"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/testkit/apptest"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui"
)

// A link is a terminal that allocates nothing itself. It sends a line, and waits for the answer.
type link struct {
	lines    chan string
	answered chan struct{}
}

func (l link) Read(p []byte) (int, error) {
	line, open := <-l.lines
	if !open {
		return 0, io.EOF
	}
	return copy(p, line), nil
}

func (l link) Write(p []byte) (int, error) {
	l.answered <- struct{}{}
	return len(p), nil
}

func (l link) enter(line string) {
	l.lines <- line
	<-l.answered
}

func connect(t *testing.T, server *apptest.Server) link {
	t.Helper()
	frontend := apptest.Must(ui.New(ui.Options{
		Services: server.Services, Games: catalog.Default(), Styles: render.DefaultStyles(), Log: slog.New(slog.DiscardHandler),
	}))(t)
	l := link{make(chan string), make(chan struct{}, 1)}
	conn := term.New(term.Options{Input: l, Output: l, Terminal: term.Terminal{Raw: true, Type: "xterm", Size: styled.Size{Width: 80, Height: 24}}})
	ended := make(chan int)
	go func() { ended <- conn.Serve(t.Context(), frontend.Handle, term.Client{}) }()
	t.Cleanup(func() {
		close(l.lines)
		<-ended
	})
	<-l.answered
	return l
}

func TestAMoveAllocatesLittle(t *testing.T) {
	const warmUp, moves = 8, 40
	back := map[games.Direction]games.Direction{games.North: games.South, games.South: games.North, games.East: games.West, games.West: games.East}
	for name, most := range map[string]struct{ objects, bytes uint64 }{"maze:1": {11, 360}, "manhunt:1": {9, 290}, "world:1": {10, 460}} {
		t.Run(name, func(t *testing.T) {
			server := apptest.New(t)
			first := apptest.Must(server.Library.Find(name, ""))(t).Level.Solve()[0].Direction
			lines := []string{string(first) + "\r", string(back[first]) + "\r"}
			l := connect(t, server)
			l.enter("play " + name + "\r")

			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // as testing.AllocsPerRun does, which counts no bytes
			var before, after runtime.MemStats
			for i := range warmUp + moves {
				if i == warmUp {
					runtime.ReadMemStats(&before)
				}
				l.enter(lines[i%2])
			}
			runtime.ReadMemStats(&after)

			if rows := server.Presence.LocalWho(); len(rows) != 1 || rows[0].Moves != warmUp+moves {
				t.Fatalf("the moves were not played: %+v", rows)
			}
			objects, bytes := (after.Mallocs-before.Mallocs)/moves, (after.TotalAlloc-before.TotalAlloc)/moves
			if objects > most.objects || bytes > most.bytes {
				t.Errorf("a move allocates %d objects and %d bytes, and may have %d and %d", objects, bytes, most.objects, most.bytes)
			}
		})
	}
}
