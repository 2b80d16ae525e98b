package rooms

import (
	"slices"
	"strings"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/play/adventure"
	"warren/internal/ui/controls"
)

// answer takes the game's words that come before commands, such as map.
func (r *roomScreen) answer(input string) bool {
	view, playing := r.seat.View()
	if input == "" && r.isQuick() && r.shown.phase == room.Finished {
		r.raceAgain()
		return true
	}
	if strings.EqualFold(input, "restart") { // the command would leave the room
		r.restart()
		return true
	}
	if !playing || r.seat.Snapshot.Phase != room.Racing {
		return false
	}
	switch word := strings.ToLower(input); {
	case word == "stay" && r.isTarget():
		r.stay()
		return true
	case r.style().ShortcutFor(word) == "exit":
		r.session.Home()
		return true
	}
	actions, answered := r.narrator().Answer(view, input)
	if actions != nil {
		r.play(actions...)
	}
	return answered
}

// Arrow keys wait for the race's pace, but only a few of them. A key that is held down repeats
// faster than that pace, and the player must stop when it is let go.
const (
	maxRepeatedArrows = 2
	maxArrows         = 16
)

// arrow plays an arrow key soon or not at all. A key that is held down through a
// countdown, or through the other side's turn in a chase, must not be played later.
func (r *roomScreen) arrow(direction string) {
	actions := controls.Moves(r.style(), direction)
	if !r.canMove() || len(r.queued) > 0 {
		r.session.Retain()
		return
	}
	repeats := 0
	for repeats < len(r.arrows) && r.arrows[len(r.arrows)-1-repeats] == actions[0] {
		repeats++
	}
	if repeats < maxRepeatedArrows && len(r.arrows) < maxArrows {
		r.arrows = append(r.arrows, actions[0])
	}
	r.session.Retain() // a move that is played clears the old messages itself
	r.playQueued()
	if r.seat.Course().IsChase() {
		r.arrows = nil
	}
}

// shiftArrow runs to the next junction, at the room's pace.
func (r *roomScreen) shiftArrow(direction string) {
	if !r.style().Corridors || !r.canMove() {
		r.arrow(direction)
		return
	}
	r.queued, r.running, r.lineOutcome = controls.Moves(r.style(), direction), true, games.Outcome{}
	r.playQueued()
}

func (r *roomScreen) canMove() bool {
	view, playing := r.seat.View()
	return playing && !r.seat.IsWatcher() && view.Status == games.Playing && r.takesArrows()
}

func (r *roomScreen) takesArrows() bool {
	return r.seat.Snapshot.Phase == room.Racing && !r.screens.player.Paused()
}

func (r *roomScreen) move(input string) {
	moves := controls.Moves(r.style(), input)
	r.narrator().Confirm(input, moves)
	if view, playing := r.seat.View(); moves == nil && playing && r.style().Items { // as in a countdown, when nothing is answered yet
		request, _ := adventure.Read(view, input)
		moves = request.Actions
	}
	if moves == nil {
		r.session.Warn("That is no move or command. To chat, type say and your message.")
	}
	r.play(moves...)
}

// stay is a move in no direction. Only one waits for the target's turn, or an impatient
// player would give up several turns.
func (r *roomScreen) stay() {
	if !slices.Contains(r.queued, games.Action{}) {
		r.play(games.Action{})
	}
}

// maxMovesAhead is how many moves may wait for their turns in a chase while input is still read.
const maxMovesAhead = 1000

// movesHoldInput reports whether input must wait for the queued moves. A race's pace is soon met, but a
// chase's turn may be long in coming, and a person must be able to chat, leave or end the round
// meanwhile. A script's lines always keep their order.
func (r *roomScreen) movesHoldInput() bool {
	if r.seat.Course().IsChase() && r.session.Width() > 0 {
		return len(r.queued) > maxMovesAhead
	}
	return len(r.queued) > 0
}

// play plays one line's actions after any that are waiting, as soon as the room allows.
func (r *roomScreen) play(actions ...games.Action) {
	r.queued, r.running, r.lineOutcome = append(r.queued, actions...), false, games.Outcome{}
	r.playQueued()
}

// playQueued plays moves until the room says to wait. Moves that were typed during
// the countdown stay queued until the player has been shown the start of the game.
func (r *roomScreen) playQueued() {
	if !r.takesArrows() {
		r.arrows = nil
	}
	for len(r.arrows)+len(r.queued) > 0 && r.shown.phase != room.Countdown {
		// No arrow is taken while a line is queued, so any arrows were pressed before that line.
		isArrow, waiting := len(r.arrows) > 0, &r.queued
		if isArrow {
			waiting = &r.arrows
		}
		move, err := r.seat.Move(r.session.Context(), (*waiting)[0])
		switch {
		case err != nil:
			r.arrows, r.queued = nil, nil
			controls.Warn(r.session, err)
		case move.Wait > 0:
			r.retry.Reset(move.Wait)
			return
		default:
			played := (*waiting)[0]
			*waiting = (*waiting)[1:]
			if r.running && !isArrow {
				r.runOn(played)
			}
			r.showMove(move, isArrow)
		}
	}
}

func (r *roomScreen) runOn(last games.Action) {
	view, _ := r.seat.View()
	if next, goesOn := controls.Onward(view, last); goesOn {
		r.queued = append(r.queued, next)
	} else {
		r.session.DropArrows() // a key that was held down must not go on running after it is let go
	}
}

// showMove prints what a move did. A move that is refused discards the rest of its
// line, and one that ends the game discards all that are waiting.
func (r *roomScreen) showMove(move app.Move, isArrow bool) {
	r.session.Moved()
	r.beforeTeamMove(move.Outcome)
	if r.isTarget() && !move.Outcome.Refused() {
		r.turn.targetMoved = true
	}
	view, _ := r.seat.View()
	over := view.Status != games.Playing
	narrator := r.narrator()
	narrator.AfterAction(view, move.Outcome)
	if over {
		r.arrows = nil
	}
	if over || (move.Outcome.Refused() && !isArrow) {
		r.queued = nil
	}
	r.lineOutcome = narrator.Join(r.lineOutcome, move.Outcome)
	if isArrow || len(r.queued) == 0 {
		r.session.Dismiss()
		if !r.pageHasHint() || move.Outcome.Refused() {
			narrator.AfterLine(view, r.lineOutcome)
		}
		r.lineOutcome = games.Outcome{}
	}
	if record, racing := r.seat.Record(); racing && over {
		r.session.Print(controls.Verdict(record))
		r.showReceipt(move.Receipt)
	}
}

// showReceipt says what became of the player's game. A narrow page has no space for the
// replay's link as well, so there it waits for the end of the round.
func (r *roomScreen) showReceipt(receipt records.Receipt) {
	if r.session.Paged() && r.session.Width() < wideWindow {
		r.session.Print(controls.Receipt(r.session, receipt)...)
		r.unshownReceipt = receipt
	} else {
		controls.PrintReceipt(r.session, receipt)
	}
}
