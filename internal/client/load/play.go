package load

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/render"
)

// startSolo starts a solo game, and waits for its first screen.
func (c *client) startSolo() error {
	c.walk = c.course.start(true)
	if err := c.send("play " + c.course.name); err != nil {
		return err
	}
	return c.awaitView()
}

// playOnSchedule makes moves until the measured phase ends. Each move is due at a fixed
// time, however late earlier answers were, so the timings include the moves that a slow
// server delayed.
func (c *client) playOnSchedule(began time.Time) error {
	r := c.run
	for c.due = began.Add(c.stagger(r.Think)); c.due.Before(r.ends); {
		if time.Since(r.ends) > r.Timeout {
			return failure{causeNoAnswer, "moves were still waiting their turn when time was up"}
		}
		if err := c.move(); err != nil {
			return err
		}
	}
	return nil
}

// move makes one timed move, and starts the game again after a win.
func (c *client) move() error {
	err := c.timeMove(func() error {
		if err := c.send(string(c.walk.step())); err != nil {
			return err
		}
		return c.awaitView()
	})
	if err == nil && c.walk.view.Status == games.Won {
		return c.startSolo()
	}
	return err
}

// timeMove waits until the next move is due, calls move, and records the latency. With no
// think time, the move is due at once.
func (c *client) timeMove(move func() error) error {
	r := c.run
	if r.Think == 0 {
		c.due = time.Now()
	}
	if err := r.waitUntil(c.due); err != nil {
		return err
	}
	if err := move(); err != nil {
		return err
	}
	r.tally.record(r.tally.moves, c.due)
	c.due = c.due.Add(r.Think)
	return nil
}

// awaitView waits for the screen of the walk's latest step, and checks it.
func (c *client) awaitView() error {
	view, layout := c.walk.view, c.course.layout
	if view.Status == games.Won {
		if err := c.await(func() bool { return strings.Contains(c.window.freshText(), "you won in") }); err != nil || c.run.Unchecked {
			return err
		}
		return c.expect("you won in " + render.Count(view.Moves, "move"))
	}
	// A room may redraw the previous move count before it has handled the move, so skip that count.
	shown := -1
	err := c.await(func() bool {
		shown = c.window.numberAfter("Moves: ")
		return shown >= 0 && shown != view.Moves-1
	})
	switch {
	case err != nil || c.run.Unchecked:
		return err
	case shown != view.Moves:
		return failure{causeWrong, fmt.Sprintf("%s showed %d moves after %d", c.course.name, shown, view.Moves)}
	case layout == render.BoardLayout:
		return c.expectPlayersRow(view)
	case layout == render.StoryLayout:
		return c.expect(firstWords(view.Message))
	case view.Moves > 0:
		return c.expect(view.Message)
	}
	return nil
}

// expect returns a failure unless some row of the window contains text.
func (c *client) expect(text string) error {
	if !c.window.hasRow(func(row []byte) bool { return bytes.Contains(row, []byte(text)) }) {
		return failure{causeWrong, fmt.Sprintf("%s did not show %q", c.course.name, text)}
	}
	return nil
}

// firstWords returns a prefix of a description that is too short to have been wrapped.
func firstWords(description string) string {
	const width = 30
	first, _, _ := strings.Cut(description, "\n")
	if len(first) > width {
		first = first[:max(strings.LastIndexByte(first[:width], ' '), 1)]
	}
	return first
}

// expectPlayersRow checks that the window shows the player's row of the maze, with cells one
// or two characters wide. It compares only the walls and the player, because other racers
// may cover the other cells.
func (c *client) expectPlayersRow(view games.View) error {
	shows := func(row []byte, cellWidth int) bool {
		for column := range view.Board.Size().Columns {
			want := view.Board.At(games.Point{Row: view.Position.Row, Column: column})
			got := games.Floor
			if at := column * cellWidth; at < len(row) {
				got = games.Cell(row[at])
			}
			if got != want && (got == games.Wall || got == games.Player || want == games.Wall || want == games.Player) {
				return false
			}
		}
		return true
	}
	if !c.window.hasRow(func(row []byte) bool { return shows(row, 2) || shows(row, 1) }) {
		return failure{causeWrong, fmt.Sprintf("%s did not show the player at row %d, column %d", c.course.name, view.Position.Row, view.Position.Column)}
	}
	return nil
}
