package bots

import (
	"time"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/text/safe"
	"warren/session"
)

const errChase = safe.Error("A bot cannot take part in a chase.")

// A racer is a bot in a seat. It is shown the start at once, and the answer to
// its first line waits for the race.
type racer struct {
	*voice
	screens *Screens
	seat    *room.Seat
	retry   *time.Timer

	// game is the seat's own once the race is on, and until then a preview.
	game    *attempt.Attempt
	racing  bool
	kept    bool
	waiting *games.Action
}

func (sc *Screens) race(v *voice, code string) error {
	if sc.Hub == nil {
		return safe.Error("Rooms are on a server: give --server.")
	}
	member := sc.Member()
	member.Bot = true
	seat, err := sc.Hub.Join(code, member, v.session.Wake)
	if err != nil {
		v.session.Delay(room.WrongCodeWait)
		return err
	}
	if seat.Course().IsChase() {
		seat.Leave()
		return errChase
	}
	r := &racer{voice: v, screens: sc, seat: seat, retry: time.AfterFunc(time.Hour, v.session.Wake)}
	r.game = attempt.New(seat.Course().Entry, attempt.Terms{Fog: seat.Snapshot.Settings.Fog})
	screen := &session.Screen{
		Show: func() {
			sc.seat = seat
			r.takeGame()
			r.say(r.game, started, false)
		},
		Update: r.update,
		Busy:   func() bool { return r.waiting != nil },
		Leave:  r.leave,
	}
	v.open(screen, func() games.Kind { return seat.Course().Kind() }, func(action games.Action) {
		r.waiting = &action
		r.update()
	})
	return nil
}

// takeGame reports whether the race is on another level than was shown.
func (r *racer) takeGame() (changed bool) {
	game := r.seat.Game()
	if r.racing || game == nil || !r.seat.Snapshot.Phase.Underway() {
		return false
	}
	shown, dealt := r.game.Record(), game.Record()
	r.game, r.racing = game, true
	return shown.Entry.Hash != dealt.Entry.Hash
}

func (r *racer) update() {
	_, err := r.seat.Refresh()
	if r.waiting == nil {
		return
	}
	switch {
	case err != nil:
	case r.seat.Course().IsChase():
		err = errChase
	case r.takeGame():
		r.waiting = nil
		r.notice("The host chose another level, so your line was not played.")
		r.say(r.game, started, false)
	case r.racing && r.seat.Game() != r.game:
		err = safe.Error("That race is over.")
	case r.racing:
		err = r.play()
	}
	if err != nil {
		r.notice(err.Error())
		r.keepOnce()
		r.say(r.game, games.Outcome{Event: games.Invalid}, true)
	}
}

func (r *racer) play() error {
	outcome, wait, err := r.seat.Move(*r.waiting)
	if err != nil {
		return err
	}
	if wait > 0 {
		r.retry.Reset(wait)
		return nil
	}
	if r.waiting = nil; r.game.Over() {
		r.keepOnce()
	} else {
		r.screens.Records.Note(r.game.Record())
	}
	r.say(r.game, outcome, false)
	return nil
}

func (r *racer) keepOnce() {
	if r.racing && !r.kept {
		r.kept = true
		r.keep(r.screens.Records, r.game)
	}
}

// leave never keeps the seat: a program that has stopped would hold the race up.
func (r *racer) leave() {
	r.screens.seat = nil
	r.retry.Stop()
	r.keepOnce()
	r.seat.Leave()
}
