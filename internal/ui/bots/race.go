package bots

import (
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/ui/controls"
	"warren/session"
)

// A racer is the screen of a bot that has a seat in a room. The bot gets its first
// frame as soon as it joins. Its first move, and so the next frame, waits for the
// race to start.
type racer struct {
	frames *frameWriter
	seat   *app.Seat
	// fog hides the unexplored cells from this bot, even if the room has no fog.
	fog bool

	// game is the seat's own game once racing is true. Before that it is a preview
	// of the room's level, which is never played.
	game   *attempt.Attempt
	racing bool
	// pending is the move that the room has not yet accepted, and retry wakes the
	// session when it is time to offer that move again.
	pending *games.Action
	retry   *time.Timer
}

func (sc *Screens) race(frames *frameWriter, code string, fog bool) error {
	s := frames.session
	seat, err := sc.rooms.Join(s.Context(), code, app.AsBot)
	if err != nil {
		return err
	}
	r := &racer{
		frames: frames, seat: seat, fog: fog, retry: controls.NewAlarm(s),
		game: attempt.New(seat.Course().Entry, attempt.Terms{Fog: seat.Snapshot.Settings.Fog}),
	}
	screen := &session.Screen{
		Show: func() {
			r.joinRound()
			r.send(started)
		},
		Update: r.update,
		Busy:   func() bool { return r.pending != nil },
		Leave:  r.leave,
	}
	frames.open(screen, func() render.Style { return sc.styles.Of(seat.Course().Kind()) }, func(action games.Action) {
		r.pending = &action
		r.update()
	})
	return nil
}

func (r *racer) send(outcome games.Outcome) {
	r.frames.send(r.game.Record(), r.game.ViewWithFog(r.fog), outcome)
}

// joinRound replaces the preview with the real game, if a round has begun. It
// reports whether that game is on a different level from the preview.
func (r *racer) joinRound() (levelChanged bool) {
	game := r.seat.Game()
	if r.racing || game == nil || !r.seat.Snapshot.Phase.Underway() {
		return false
	}
	levelChanged = game.Record().Entry.Hash != r.game.Record().Entry.Hash
	r.game, r.racing = game, true
	return levelChanged
}

// update answers the pending move, if the room is ready for it or never will be.
func (r *racer) update() {
	_, err := r.seat.Refresh()
	if r.pending == nil {
		return
	}
	switch {
	case err != nil:
	case r.seat.Course().IsChase():
		err = app.ErrBotInChase
	case r.joinRound():
		r.pending = nil
		r.frames.addNotice("The host chose another level, so your line was not played.")
		r.send(started)
	case r.racing && r.seat.Game() != r.game: // a rematch has begun
		err = safe.Error("That race is over.")
	case r.racing:
		err = r.play()
	}
	if err != nil {
		s := r.frames.session
		r.frames.addNotice(controls.Explain(s, err).Error())
		r.frames.addEnding(r.game.Record(), r.seat.SaveRace(s.Context()))
		r.frames.send(r.game.Record(), stopped(r.game.ViewWithFog(r.fog)), games.Outcome{Event: games.Invalid})
	}
}

func (r *racer) play() error {
	move, err := r.seat.Move(r.frames.session.Context(), *r.pending)
	if err != nil {
		return err
	}
	if move.Wait > 0 {
		r.retry.Reset(move.Wait)
		return nil
	}
	r.pending = nil
	r.frames.addEnding(r.game.Record(), move.Receipt)
	r.send(move.Outcome)
	return nil
}

// leave gives the seat up even after a lost connection. Keeping it would make the
// race wait for a program that has stopped.
func (r *racer) leave() {
	r.retry.Stop()
	r.seat.Leave(r.frames.session.Context())
}
