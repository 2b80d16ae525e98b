// Package ways lists the ways out of a place, for a game's view.
package ways

import (
	"slices"

	"warren/games"
)

// A List collects the exits of a place. The zero List is empty.
type List struct {
	exits, tried          [4]games.Direction
	exitCount, triedCount int
}

// Add adds an exit, which is tried if the player has been where it leads.
func (l *List) Add(d games.Direction, tried bool) {
	l.exits[l.exitCount] = d
	l.exitCount++
	if tried {
		l.tried[l.triedCount] = d
		l.triedCount++
	}
}

// Slices returns a view's Exits and Tried, which share one allocation. Each is nil if it is empty.
func (l *List) Slices() (exits, tried []games.Direction) {
	both := slices.Concat(l.exits[:l.exitCount], l.tried[:l.triedCount])
	if l.triedCount > 0 {
		tried = both[l.exitCount:]
	}
	return slices.Clip(both[:l.exitCount]), tried
}
