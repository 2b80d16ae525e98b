package bot

import (
	"context"
	"io"
	"time"

	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// Watch returns a function that shows a frame on a terminal, and lets it stand
// for a while.
func Watch(ctx context.Context, out io.Writer, terminal term.Terminal, delay time.Duration) func(render.Frame) {
	noKeys, keyboard := io.Pipe()
	context.AfterFunc(ctx, func() { keyboard.Close() })
	conn := term.New(term.Options{Input: noKeys, Output: out, Terminal: terminal})
	return func(frame render.Frame) {
		conn.Draw(page(frame, conn.Size()))
		shown, cancel := context.WithTimeout(ctx, delay)
		defer cancel()
		_, _ = conn.Next(shown, term.Prompt{Watching: true}) // sends the page, and only the delay ends it
	}
}

func page(frame render.Frame, window styled.Size) []styled.Line {
	const besidesMap = 6 // rows for the heading, a short message and the cursor
	lines := []styled.Line{styled.Textf(styled.Title, "%s  Moves: %d  %s", frame.Level, frame.Moves, frame.Event)}
	if frame.Row != nil && frame.Column != nil {
		for _, row := range around(frame.Map, *frame.Row, window.Height-besidesMap) {
			lines = append(lines, styled.Text(styled.Data, string(around([]rune(row), *frame.Column, window.Width-1))))
		}
	}
	return append(lines, styled.Prose(styled.Normal, frame.Message, window.Width)...)
}

// around keeps the part of a row or column that fits, or with no room given, all.
func around[T any](cells []T, centre, room int) []T {
	if room <= 0 || len(cells) <= room {
		return cells
	}
	first := min(max(centre-room/2, 0), len(cells)-room)
	return cells[first : first+room]
}
