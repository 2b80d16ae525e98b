package main

import (
	"context"
	"strings"

	"golang.org/x/time/rate"

	"warren/games"
	"warren/internal/ui/controls"
	"warren/mazes"
)

// cellsPerSecond is one of the largest levels, or a hundred of the usual size.
const cellsPerSecond = games.MaxSide * games.MaxSide

// pacedLevels keeps one connection from having the server generate levels
// without rest, which a few keys can ask for.
type pacedLevels struct {
	levels controls.Levels
	ctx    context.Context
	cells  *rate.Limiter
}

func pace(ctx context.Context, levels controls.Levels) controls.Levels {
	return pacedLevels{levels, ctx, rate.NewLimiter(cellsPerSecond, 2*cellsPerSecond)}
}

func (p pacedLevels) Find(name string, kind games.Kind) (mazes.Entry, error) {
	entry, err := p.levels.Find(name, kind)
	if err == nil && strings.Contains(entry.Name, ":") {
		size := entry.Level.Size()
		_ = p.cells.WaitN(p.ctx, size.Rows*size.Columns) // fails only as the session ends
	}
	return entry, err
}

func (p pacedLevels) Levels() []mazes.Entry { return p.levels.Levels() }
