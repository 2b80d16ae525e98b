// Package controls holds what the terminal's screens have in common: declaring
// commands, reading flags and moves, explaining errors, choosing a level, and telling
// the player how a game is going.
package controls

import (
	"context"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// Levels is where a player's levels come from.
type Levels interface {
	// Levels lists the levels that the player may see.
	Levels(context.Context) []catalog.Entry
	// FindLevel finds a level by name. An empty kind means any game.
	FindLevel(ctx context.Context, name string, kind games.Kind) (catalog.Entry, error)
	// Solved returns the moves in the player's best win on each level, by the level's hash.
	Solved(context.Context) map[string]int
}

// A Player is all that the screens need for a game that is played alone. On a
// server it is the connection's app.Player. The commands that need no server, such
// as "warren play", supply one that stores nothing.
type Player interface {
	Levels
	// NewGame makes a game on a level. It may add to the terms, as when an assignment is to be played in fog.
	NewGame(context.Context, catalog.Entry, attempt.Terms) (*attempt.Attempt, error)
	// Play starts the clock of a new or resumed game.
	Play(*attempt.Attempt) *records.Solo
}
