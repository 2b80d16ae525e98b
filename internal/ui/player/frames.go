package player

import (
	"context"
	"time"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

// cellsPerStep is roughly how many cells of a board can be drawn in the time that one
// step of a replay takes.
const cellsPerStep = 50

// A framePrinter is a [records.Viewer] that prints every moment of a game.
type framePrinter struct {
	session *session.Session
	style   render.Style
	lines   []styled.Line // not yet printed
}

func (p *framePrinter) Frame(view games.View, at time.Duration) (cost int) {
	p.lines = append(p.lines, nil)
	if p.session.Plain() {
		p.lines = append(p.lines, styled.Text(styled.Normal, render.Sentence(p.style, view)))
	} else if view.Board != nil {
		p.lines = append(p.lines, render.Board(p.style, view)...)
		cost = view.Board.Size().Rows * view.Board.Size().Columns / cellsPerStep
	}
	if view.Message != "" {
		p.lines = append(p.lines, render.Place(view, p.session.Width())...)
	}
	p.lines = append(p.lines, styled.Text(styled.Quiet, render.Moves(view)+"   Time: "+render.Seconds(at.Seconds())))
	return cost + 1
}

func (p *framePrinter) Flush() error {
	p.session.Print(p.lines...)
	p.lines = nil
	if !p.session.Connected() {
		return context.Canceled
	}
	return nil
}
