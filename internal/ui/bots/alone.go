package bots

import (
	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/ui/controls"
	"warren/session"
)

func (sc *Screens) playAlone(frames *frameWriter, fresh *attempt.Attempt) {
	ctx := frames.session.Context()
	style := sc.styles.Of(fresh.Record().Entry.Level.Kind())
	game := sc.player.Play(fresh)
	screen := &session.Screen{
		Show: func() {
			game.Checkpoint()
			frames.send(game.Record(), game.View(), started)
		},
		// A bot's game is never resumed, and there is no frame left to report a failure in.
		Leave: func() { game.GiveUp(ctx) },
	}
	frames.open(screen, func() render.Style { return style }, func(action games.Action) {
		outcome, receipt := game.Step(ctx, action)
		game.Checkpoint()
		view := game.View()
		if game.OutOfMoves() {
			frames.addNotice(controls.OutOfMoves(game.MaxMoves()))
			view = stopped(view)
		}
		frames.addEnding(game.Record(), receipt)
		frames.send(game.Record(), view, outcome)
	})
}
