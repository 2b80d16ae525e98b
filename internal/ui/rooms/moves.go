package rooms

import (
	"strings"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/ui/controls"
)

// answer takes the game's words that come before commands, such as map.
func (r *roomScreen) answer(input string) bool {
	view, playing := r.seat.View()
	if !playing || r.seat.Snapshot.Phase != room.Racing {
		return false
	}
	switch word := strings.ToLower(input); {
	case word == "stay" && r.isTarget():
		r.queued = []games.Action{{}} // a target stays by moving in no direction
		r.playQueued()
		return true
	case r.style().ShortcutFor(word) == "exit":
		r.session.Home()
		return true
	default:
		return r.narrator().Look(view, word)
	}
}

// arrow plays an arrow key now or not at all. A key that is held down through a
// countdown, or through the other side's turn in a chase, must not be played later.
func (r *roomScreen) arrow(direction string) {
	if view, playing := r.seat.View(); !playing || view.Status != games.Playing || r.seat.Snapshot.Phase != room.Racing {
		r.session.Retain()
		return
	}
	r.move(direction)
	if r.seat.Course().IsChase() && len(r.queued) > 0 {
		r.queued = nil
		r.session.Warn("Wait for your turn.")
	}
}

func (r *roomScreen) move(input string) {
	r.queued = controls.Actions(r.style(), input)
	if r.queued == nil {
		r.session.Warn("That is no move or command. To chat, type say and your message.")
	}
	r.playQueued()
}

// playQueued plays moves until the room says to wait. Moves that were typed during
// the countdown stay queued until the player has been shown the start of the game.
func (r *roomScreen) playQueued() {
	for len(r.queued) > 0 && r.shown.phase != room.Countdown {
		move, err := r.seat.Move(r.session.Context(), r.queued[0])
		switch {
		case err != nil:
			r.queued = nil
			controls.Warn(r.session, err)
		case move.Wait > 0:
			r.retry.Reset(move.Wait)
			return
		default:
			r.queued = r.queued[1:]
			r.showMove(move)
		}
	}
}

// showMove prints what a move did. A move that is refused, or that ends the game,
// discards the rest of its line.
func (r *roomScreen) showMove(move app.Move) {
	r.session.Moved()
	if r.isTarget() && !move.Outcome.Refused() {
		r.turn.targetMoved = true
	}
	view, _ := r.seat.View()
	over := view.Status != games.Playing
	narrator := r.narrator()
	narrator.AfterAction(view, move.Outcome)
	if over || move.Outcome.Refused() {
		r.queued = nil
	}
	if len(r.queued) == 0 {
		r.session.Dismiss()
		narrator.AfterLine(view, move.Outcome)
	}
	if record, racing := r.seat.Record(); racing && over {
		r.session.Print(controls.Verdict(record))
		r.session.Print(controls.Receipt(move.Receipt)...)
	}
}
