package bot

import (
	"context"
	"io"
	"time"

	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// Watch returns a function for [Runner.Watch] that draws a frame on a terminal and then waits for delay.
func Watch(ctx context.Context, out io.Writer, terminal term.Terminal, delay time.Duration) func(render.Frame) {
	noKeys, keyboard := io.Pipe()
	context.AfterFunc(ctx, func() { keyboard.Close() })
	conn := term.New(term.Options{Input: noKeys, Output: out, Terminal: terminal})
	return func(frame render.Frame) {
		conn.Draw(page(frame, conn.Size()))
		shown, cancel := context.WithTimeout(ctx, delay)
		defer cancel()
		_, _ = conn.Next(shown, term.Prompt{Watching: true}) // flushes the page; no keys arrive, so it waits out the delay
	}
}

// page lays out a frame, with the map cropped to fit the window.
func page(frame render.Frame, window styled.Size) []styled.Line {
	const reservedRows = 6 // rows for the heading, a short message and the cursor
	lines := []styled.Line{styled.Textf(styled.Title, "%s  Moves: %d  %s", frame.Level, frame.Moves, frame.Event)}
	if frame.Row != nil && frame.Column != nil {
		y, x := *frame.Row, *frame.Column
		if frame.ThinWalls {
			y, x = 2*y+1, 2*x+1
		}
		for _, row := range cropAround(frame.Map, y, window.Height-reservedRows) {
			lines = append(lines, styled.Text(styled.Data, string(cropAround([]rune(row), x, window.Width-1))))
		}
	}
	return append(lines, styled.Prose(styled.Normal, frame.Message, window.Width)...)
}

// cropAround returns at most limit cells, centred on the index centre as far as possible. If
// limit is not positive, it returns all of them.
func cropAround[T any](cells []T, centre, limit int) []T {
	if limit <= 0 || len(cells) <= limit {
		return cells
	}
	first := min(max(centre-limit/2, 0), len(cells)-limit)
	return cells[first : first+limit]
}
