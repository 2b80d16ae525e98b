package bots

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/safe"
)

// stayWord is the line with which a target keeps still for a turn.
const stayWord = "stay"

const errChaseOver = safe.Error("That chase is over.")

// A chase is a bot's [part] in a chase. The bot gets a frame only when it is its turn, or when the
// round is over, so a program needs no notion of waiting.
type chase struct {
	place
	// view and turn are the latest from this round, even once the seat has gone on to the next.
	view games.View
	turn room.ChaseTurn
	// result is the room's sentence on how the round ended, once it has.
	result string
}

func (c *chase) follow() bool {
	if turn := c.seat.ChaseTurn(); turn != nil && c.seat.Round() == c.round {
		c.view, _ = c.seat.View()
		c.turn = *turn
	} else {
		c.turn.Over = true
	}
	if ending := c.seat.ChaseEnding(); ending.Round == c.round {
		c.view.Status, c.view.Exits, c.result = ending.Status, nil, ending.Result
	}
	return c.turn.Over || (c.turn.ToMove && !c.seat.Paused())
}

func (c *chase) play(line string) (games.Outcome, time.Duration, error) {
	if c.turn.Over {
		return games.Outcome{}, 0, errChaseOver
	}
	// The room takes the zero action to mean staying, so it must not be sent for a line that means nothing.
	action := actionOf(c.style, line)
	if !action.IsMove() && !strings.EqualFold(line, stayWord) {
		return games.Outcome{Event: games.Invalid, Message: "In a chase, print n, e, s or w. The target may also print stay."}, 0, nil
	}
	move, err := c.seat.Move(c.frames.session.Context(), action)
	if err != nil && c.seat.Look() == nil { // the round may have ended since the last snapshot
		c.follow()
	}
	return move.Outcome, move.Wait, err
}

func (c *chase) frame(outcome games.Outcome, stop bool) render.Frame {
	view := c.view
	if stop || c.turn.Over {
		view = stopped(view)
	}
	frame := render.NewFrame(room.Chase.Kind(), room.Chase.Name, view, outcome, c.frames.withMap)
	frame.Say(c.result)
	frame.Side, frame.Searchers = "searcher", [][2]int{}
	if c.turn.IsTarget {
		frame.Side = "target"
	}
	for _, at := range c.turn.Searchers {
		frame.Searchers = append(frame.Searchers, [2]int{at.Row, at.Column})
	}
	frame.SearchesLeft, frame.SecondsLeft = new(c.turn.SearchesLeft), new(c.turn.SecondsLeft)
	return frame
}
