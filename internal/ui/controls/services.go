package controls

import (
	"context"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/styled"
	"warren/mazes"
)

// Levels is where a player's levels come from.
type Levels interface {
	Levels() []mazes.Entry
	// Find's error is fit to show. An empty kind is any game.
	Find(name string, kind games.Kind) (mazes.Entry, error)
}

// Records is where a player's games go.
type Records interface {
	// Note follows a game in progress. It never blocks.
	Note(attempt.Record)
	// Keep commits a game that has ended or is put down, and returns what to
	// tell the player of that.
	Keep(context.Context, attempt.Record) []styled.Line
	// Solved gives the moves of the player's best win on each level, by its hash.
	Solved(context.Context) map[string]int
}
