// Package gametest checks that a level behaves as package games requires.
package gametest

import (
	"testing"

	"warren/games"
)

// A rule is one requirement. Its check returns an error if a level breaks it.
type rule struct {
	name  string
	check func(games.Level) error
}

var rules = []rule{
	{"a step leaves the old state alone", atEveryState(stepLeavesStateUnchanged)},
	{"the same moves give the same game", sameActionsSameGame},
	{"the solution wins", solutionWins},
	{"no win is shorter", noShorterWin},
	{"only accepted moves count", atEveryState(onlyAcceptedMovesCount)},
	{"exits are the accepted moves", atEveryState(exitsAreAccepted)},
	{"items change hands without a move", atEveryState(takeAndDropAreNotMoves)},
	{"a finished game refuses everything", atEveryState(finishedGameRefusesActions)},
	{"the target is hidden until the win", atEveryState(targetIsHidden)},
}

// Run tests each requirement in a subtest. It plays the level's solution, and
// random walks that branch off from it. The walks have a fixed seed, so a failure
// is repeatable.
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
