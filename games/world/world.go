// Package world is a text adventure: described places, of which some kill and
// some win.
package world

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/cellset"
)

// A Level is a world that can be won.
type Level struct {
	size             games.Size
	places           []place // row by row
	start            int
	descriptions     []string
	opening, closing string // empty where the world has none
	solution         []games.Action
	notes            []string
}

type place struct {
	kind        kind
	description int
	links       [4]int // places or nowhere, in the order of games.Directions
}

const nowhere = -1

// kind is stored by number.
type kind uint8

const (
	plain kind = iota
	inaccessible
	death
	victory
)

func (p place) toward(d games.Direction) int {
	directions := games.Directions()
	return p.links[slices.Index(directions[:], d)]
}

// Kind is [games.World].
func (l *Level) Kind() games.Kind { return games.World }

// Size is the extent of the grid.
func (l *Level) Size() games.Size { return l.size }

// Start returns the game before the first move.
func (l *Level) Start() games.State {
	return state{level: l, at: l.start, visited: cellset.Set{}.With(l.start)}
}

// Solve returns a shortest way to a victory.
func (l *Level) Solve() []games.Action { return slices.Clone(l.solution) }

// Notes tells an author how the files were read, a line a fact: the numbering,
// the victory's description, and the first ignored line of each file.
func (l *Level) Notes() []string { return slices.Clone(l.notes) }

// String returns the grid, parted by tabs, then each description under its
// number.
func (l *Level) String() string {
	var b strings.Builder
	for row := range slices.Chunk(l.places, l.size.Columns) {
		numbers := make([]string, len(row))
		for i, p := range row {
			numbers[i] = strconv.Itoa(p.description)
		}
		fmt.Fprintln(&b, strings.Join(numbers, "\t"))
	}
	for number, description := range l.descriptions {
		fmt.Fprintf(&b, "\nDescription %d:\n%s\n", number, description)
	}
	return b.String()
}

func (l *Level) point(place int) games.Point {
	return games.Point{Row: place / l.size.Columns, Column: place % l.size.Columns}
}
