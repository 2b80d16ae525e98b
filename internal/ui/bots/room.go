package bots

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/ui/controls"
	"warren/session"
)

// resignWord is the line with which a program gives up a round.
const resignWord = "resign"

const errResigned = safe.Error("You gave up.")

// A part is a bot's part in one round of a room: a [race] or a [chase].
type part interface {
	// follow catches up with the seat, and reports whether the program should be sent a frame
	// now, if it is waiting for one.
	follow() (ready bool)
	// play offers the program's line to the room. If wait is not 0, it must be offered again
	// after that long. An error means that the bot can play no more in this round.
	play(line string) (outcome games.Outcome, wait time.Duration, err error)
	// frame describes the game as it is now. If stop is true, it is the round's last frame,
	// even if the game has not been won or lost.
	frame(outcome games.Outcome, stop bool) render.Frame
}

// A roomBot is the screen of a bot that has a seat in a room.
//
// Each round begins with a frame, and after that each line gets exactly one frame, up to one whose
// status is not "playing". A round that ends while the program is thinking is therefore reported
// only in answer to its next line, and no line can be played in the wrong round.
type roomBot struct {
	frames *frameWriter
	styles render.Styles
	seat   *app.Seat
	// fog hides the unexplored cells from this bot, even if the room has no fog.
	fog bool
	// stay keeps the bot in the room after a round.
	stay bool

	// part is nil between rounds. round is the number of the latest round that the bot has had a part in.
	part  part
	round int
	// preview is the level that a bot which does not stay is shown as soon as it joins a race. It
	// is never played, and is nil once the round has begun.
	preview *race
	// pending is the line that the room has not yet accepted, and retry wakes the
	// session when it is time to offer that line again.
	pending *string
	retry   *time.Timer
	// owed is the outcome for the frame that the program is waiting for, or nil.
	owed *games.Outcome
	// lost is the reason that the bot no longer has its seat, or nil.
	lost error
	// played and won count the rounds that have ended.
	played, won int
}

func (sc *Screens) sit(frames *frameWriter, code string, fog, stay bool) error {
	s := frames.session
	seat, err := sc.rooms.Join(s.Context(), code, app.AsBot)
	if err != nil {
		return err
	}
	b := &roomBot{frames: frames, styles: sc.styles, seat: seat, fog: fog, stay: stay, retry: controls.NewAlarm(s)}
	screen := &session.Screen{
		Show:   b.arrive,
		Update: b.update,
		Busy:   func() bool { return b.pending != nil || b.owed != nil },
		// A bot that waits for a round has nothing to answer, so it is not idle.
		Watching: func() bool { return b.part == nil && b.lost == nil },
		Leave:    b.leave,
	}
	frames.open(screen, func(line string) {
		b.pending = &line
		b.update()
	})
	return nil
}

func (b *roomBot) arrive() {
	b.joinRound()
	if b.part == nil && !b.stay && !b.seat.Course().IsChase() {
		b.preview = b.newRace(attempt.New(b.seat.Course().Entry, attempt.Terms{Fog: b.seat.Snapshot.Settings.Fog}))
		b.part, b.owed = b.preview, &started
	}
	b.update()
}

// update does all that the room's state and the program's line allow.
func (b *roomBot) update() {
	if b.lost == nil {
		_, b.lost = b.seat.Refresh()
	}
	for b.step() {
	}
}

// step does the next thing that can be done, and reports whether there may be more.
func (b *roomBot) step() bool {
	if b.lost == nil && b.owed == nil && (b.part == nil || (b.preview != nil && b.pending != nil)) {
		b.joinRound()
	}
	if b.part == nil {
		if b.lost != nil {
			b.goAway()
		}
		return false
	}
	switch ready := b.part.follow(); {
	case b.pending == nil && b.owed == nil:
		return false
	case b.lost != nil:
		return b.stop(b.lost)
	case b.owed != nil:
		return ready && b.send(b.part.frame(*b.owed, false))
	case strings.EqualFold(*b.pending, resignWord):
		return b.stop(errResigned)
	case b.preview != nil:
		return false
	}
	return b.play()
}

// joinRound takes a part in a round that has begun, if there is a new one.
func (b *roomBot) joinRound() {
	seat := b.seat
	if seat.Round() == b.round || seat.Round() != seat.Snapshot.Round || !seat.Snapshot.Phase.Underway() || seat.Paused() {
		return
	}
	sameLevel := false
	switch game, turn := seat.Game(), seat.ChaseTurn(); {
	case game != nil:
		b.part = b.newRace(game)
		sameLevel = b.preview != nil && b.preview.game.Record().Entry.Hash == game.Record().Entry.Hash
	case turn != nil:
		b.part = &chase{place: b.place()}
	default:
		return
	}
	if !sameLevel {
		b.owed = &started
	}
	if !sameLevel && b.preview != nil {
		b.pending = nil
		b.frames.addNotice("The host chose another level, so your line was not played.")
	}
	b.round, b.preview = seat.Round(), nil
}

func (b *roomBot) newRace(game *attempt.Attempt) *race {
	return &race{place: b.place(), game: game, fog: b.fog}
}

// A place is what every part needs: the seat, and the round and the style that it had when the part began.
type place struct {
	frames *frameWriter
	seat   *app.Seat
	round  int
	style  render.Style
}

func (b *roomBot) place() place {
	return place{b.frames, b.seat, b.seat.Round(), b.styles.Of(b.seat.Course().Kind())}
}

func (b *roomBot) play() bool {
	outcome, wait, err := b.part.play(*b.pending)
	switch {
	case err != nil:
		return b.stop(err)
	case wait > 0:
		b.retry.Reset(wait)
		return false
	}
	b.pending, b.owed = nil, &outcome
	return true
}

// stop sends the last frame of a round in which the bot cannot go on, and tells the room not to
// wait for it. It returns what send does.
func (b *roomBot) stop(why error) bool {
	if b.lost == nil && b.seat.Round() == b.round {
		_ = b.seat.Resign() // if the seat is lost, the next refresh says why
	}
	outcome := games.Outcome{Event: games.Invalid}
	if b.owed != nil {
		outcome = *b.owed
	}
	b.pending = nil
	b.frames.addNotice(controls.Explain(b.frames.session, why).Error())
	return b.send(b.part.frame(outcome, true))
}

// send sends a frame, and reports whether the command goes on.
func (b *roomBot) send(frame render.Frame) bool {
	if b.stay {
		frame.Round = b.round
	}
	b.frames.send(frame)
	b.owed = nil
	if frame.Status == games.Playing {
		return true
	}
	b.part = nil
	b.played++
	if frame.Status == games.Won {
		b.won++
	}
	b.frames.session.SetFailed(b.won < b.played)
	if !b.stay {
		b.frames.session.Home()
	}
	return b.stay
}

// goAway ends the command of a bot that has lost its seat between rounds. There is no
// frame to give the reason in, so it goes to standard error.
func (b *roomBot) goAway() {
	s := b.frames.session
	s.Remark(controls.Explain(s, b.lost).Error())
	s.Home()
}

// leave gives the seat up even after a lost connection. Keeping it would make the
// round wait for a program that has stopped.
func (b *roomBot) leave() {
	b.retry.Stop()
	b.seat.Leave(b.frames.session.Context())
}
