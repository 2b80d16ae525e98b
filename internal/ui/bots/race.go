package bots

import (
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/safe"
)

// A race is a bot's [part] in a race. Its first frame comes by the countdown, so that the program
// has time to start. Its first move, and so the next frame, waits for the race itself.
type race struct {
	place
	game *attempt.Attempt
	fog  bool
}

func (r *race) follow() bool { return true }

func (r *race) play(line string) (games.Outcome, time.Duration, error) {
	if r.seat.Round() != r.round {
		return games.Outcome{}, 0, safe.Error("That race is over.")
	}
	move, err := r.seat.Move(r.frames.session.Context(), actionOf(r.style, line))
	if err == nil && move.Wait == 0 {
		r.frames.addEnding(r.game.Record(), move.Receipt)
	}
	return move.Outcome, move.Wait, err
}

func (r *race) frame(outcome games.Outcome, stop bool) render.Frame {
	view := r.game.ViewWithFog(r.fog)
	if stop {
		r.frames.addEnding(r.game.Record(), r.seat.SaveRace(r.frames.session.Context()))
		view = stopped(view)
	}
	return r.frames.frameOf(r.game.Record().Entry, view, outcome)
}
