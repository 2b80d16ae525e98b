package bot

import (
	"context"
	"io"
	"time"

	"warren/internal/line"
	"warren/internal/render"
)

// Watch returns a function that shows a frame on a terminal, and lets it stand
// for a while.
func Watch(ctx context.Context, out io.Writer, terminal line.Terminal, delay time.Duration) func(render.Frame) {
	noKeys, keyboard := io.Pipe()
	context.AfterFunc(ctx, func() { keyboard.Close() })
	conn := line.New(line.Options{Input: noKeys, Output: out, Terminal: terminal})
	return func(frame render.Frame) {
		conn.Draw(page(frame, conn.Size()))
		shown, cancel := context.WithTimeout(ctx, delay)
		defer cancel()
		_, _ = conn.Next(shown, line.Prompt{Watching: true}) // sends the page, and only the delay ends it
	}
}

func page(frame render.Frame, window line.Size) []line.Line {
	const besidesMap = 6 // rows for the heading, a short message and the cursor
	lines := []line.Line{line.Textf(line.Title, "%s  Moves: %d  %s", frame.Level, frame.Moves, frame.Event)}
	if frame.Row != nil && frame.Column != nil {
		for _, row := range around(frame.Map, *frame.Row, window.Height-besidesMap) {
			lines = append(lines, line.Text(line.Data, string(around([]rune(row), *frame.Column, window.Width-1))))
		}
	}
	return append(lines, line.Prose(line.Normal, frame.Message, window.Width)...)
}

// around keeps the part of a row or column that fits, or with no room given, all.
func around[T any](cells []T, centre, room int) []T {
	if room <= 0 || len(cells) <= room {
		return cells
	}
	first := min(max(centre-room/2, 0), len(cells)-room)
	return cells[first : first+room]
}
