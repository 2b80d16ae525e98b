package bots

import (
	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/ui/controls"
	"warren/session"
)

func (sc *Screens) playAlone(frames *frameWriter, fresh *attempt.Attempt) {
	ctx := frames.session.Context()
	style := sc.styles.Of(fresh.Record().Entry.Level.Kind())
	game := sc.player.Play(fresh)
	send := func(view games.View, outcome games.Outcome) {
		frames.send(frames.frameOf(game.Record().Entry, view, outcome))
		if view.Status != games.Playing {
			frames.finish(view.Status == games.Won)
		}
	}
	screen := &session.Screen{
		Show: func() {
			game.Checkpoint()
			send(game.View(), started)
		},
		// A bot's game is never resumed, and there is no frame left to report a failure in.
		Leave: func() { game.GiveUp(ctx) },
	}
	frames.open(screen, func(line string) {
		outcome, receipt := game.Step(ctx, actionOf(style, line))
		game.Checkpoint()
		view := game.View()
		if game.OutOfMoves() {
			frames.addNotice(controls.OutOfMoves(game.MaxMoves()))
			view = stopped(view)
		}
		frames.addEnding(game.Record(), receipt)
		send(view, outcome)
	})
}
