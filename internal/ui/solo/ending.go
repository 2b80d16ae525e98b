package solo

import (
	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
)

func (g *game) end() {
	g.session.SetFailed(g.view().Status != games.Won)
	g.conclude()
	if g.kind != games.Maze {
		g.session.Home()
		return
	}
	g.question = &question{
		prompt: "Play again?",
		yes:    func() { g.screens.choose(g.session, games.Maze) },
		no:     g.leave,
	}
}

// keep takes only the first word on how a game ended.
func (g *game) keep(record attempt.Record) {
	if !g.kept {
		g.kept, g.receipt = true, g.screens.Records.Keep(g.session.Context(), record)
	}
}

// putDown leaves the game to be resumed.
func (g *game) putDown() {
	g.keepUnfinished(g.attempt.Record())
	g.screens.current = nil
}

func (g *game) keepUnfinished(record attempt.Record) {
	if !g.kept {
		g.keep(record)
		g.session.Print(g.receipt...)
	}
}

func (g *game) giveUp() {
	record := g.attempt.Record()
	record.Status = attempt.Left
	g.keepUnfinished(record)
}

func (g *game) conclude() {
	g.session.Print(controls.Verdict(g.attempt.Record()))
	g.session.Print(g.receipt...)
}

func (g *game) leave() {
	g.giveUp()
	g.session.Print(styled.Text(styled.Normal, "Goodbye, and thanks for playing."))
	g.session.Home()
}

func (g *game) quit() {
	if g.kind != games.World || g.question != nil {
		g.leave()
		return
	}
	g.question = &question{
		prompt: "Really quit?",
		yes:    g.leave,
		no:     func() { controls.Report(g.session, g.kind, g.view(), games.Outcome{}) },
	}
}
