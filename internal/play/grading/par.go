package grading

import (
	"slices"
	"strings"

	"warren/games"
	"warren/internal/play/catalog"
)

const (
	// wrongGuess is the most that a first move in the wrong direction can cost.
	wrongGuess = 2
	// A game may have movesPerCell moves for each cell of its level, and at least leastMaxMoves.
	// A depth-first search needs at most 2 for each cell.
	movesPerCell  = 4
	leastMaxMoves = 1000
)

// Par returns the most moves that earn full marks on a generated level. That is the shortest way
// if a program can see it. If hints lead the way, it allows for the first move, which has none.
// Otherwise it is what an explorer takes, and that costs up to 0.1 seconds on the largest level.
//
// Marks rest on pars, so a level's par must be the same in every release.
func Par(level catalog.Entry, fog bool) int {
	switch {
	case showsExit(level.Level) && !fog:
		return level.Shortest
	case givesHints(level.Level):
		return level.Shortest + wrongGuess
	}
	if moves, won := explore(level.Level); won {
		return moves
	}
	return level.Shortest
}

// showsExit reports whether the first map of a level without fog has an exit on it.
func showsExit(level games.Level) bool {
	board := level.Start().View(games.ViewOptions{}).Board
	return board != nil && slices.ContainsFunc(games.Rows(board), func(row string) bool {
		return strings.ContainsRune(row, rune(games.Exit))
	})
}

// givesHints reports whether there is a hint after some first move.
func givesHints(level games.Level) bool {
	return slices.ContainsFunc(preference[:], func(d games.Direction) bool {
		return games.Play(level, []games.Action{games.Move(d)}).View(games.ViewOptions{}).Hint != ""
	})
}

// MaxMoves returns the most lines that a program may print in one game on a level.
func MaxMoves(level catalog.Entry) int {
	size := level.Level.Size()
	return max(movesPerCell*size.Rows*size.Columns, leastMaxMoves)
}
