package bots

import (
	"sync"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/ui/controls"
	"warren/session"
)

func (sc *Screens) playAlone(v *voice, game *attempt.Attempt) {
	clock := controls.Stopwatch(0, sc.PausedFor)
	keep := sync.OnceFunc(func() { v.keep(sc.Records, game) })
	screen := &session.Screen{
		Show: func() {
			sc.Records.Note(game.Record())
			v.say(game, started, false)
		},
		Leave: keep,
	}
	v.open(screen, game.Record().Entry.Level.Kind, func(action games.Action) {
		outcome := game.Step(action, clock())
		spent := game.Spent(sc.MaxMoves)
		if spent {
			v.notice(controls.OutOfMoves(sc.MaxMoves))
		}
		if game.Over() || spent {
			keep()
		} else {
			sc.Records.Note(game.Record())
		}
		v.say(game, outcome, spent)
	})
}
