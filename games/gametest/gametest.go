// Package gametest checks that a level keeps the contract of package games.
package gametest

import (
	"testing"

	"warren/games"
)

// A rule is one promise of the contract. Its check says how a level breaks it.
type rule struct {
	name  string
	check func(games.Level) error
}

var rules = []rule{
	{"a step leaves the old state alone", everywhere(stepKeepsState)},
	{"the same moves give the same game", replays},
	{"the solution wins", solutionWins},
	{"no win is shorter", noShorterWin},
	{"only accepted moves count", everywhere(onlyAcceptedMovesCount)},
	{"exits are the accepted moves", everywhere(exitsAreAccepted)},
	{"items change hands without a move", everywhere(itemsChangeHands)},
	{"a finished game refuses everything", everywhere(finishedRefuses)},
	{"the target is hidden until the win", everywhere(targetIsHidden)},
}

// Run tests each promise of the contract in a subtest. It plays the level's
// solution and seeded walks that stray from it, so a failure repeats.
func Run(t *testing.T, level games.Level) {
	t.Helper()
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			if err := r.check(level); err != nil {
				t.Error(err)
			}
		})
	}
}
