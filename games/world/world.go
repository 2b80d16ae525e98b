// Package world is a text adventure. The player walks between described places,
// some of which kill the player and some of which win the game. The map is either a
// grid, or a graph of nodes that may have items and obstacles. A story is a graph
// that is written in one file, with names in place of numbers.
package world

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/games/internal/cellset"
)

// A Level is a world that can be won.
type Level struct {
	size             games.Size // zero for a graph
	places           []place    // row by row, or by node number
	items            []item
	start            int
	descriptions     []string
	opening, closing string // empty where the world has none
	solution         []games.Action
	notes            []string
	title            string   // empty unless the world is a story
	placeNames       []string // nil unless the world was read from a story's file
}

type place struct {
	kind        kind
	description int
	links       [4]int    // places or nowhere, in the order of games.Directions
	obstacle    *obstacle // nil where anyone may enter
	scenery     []scenery
}

// Scenery is something that a player can examine but not take. It is part of the
// stored form of a level, so its JSON names must not change.
type scenery struct {
	Names  []string `json:"names"`
	Detail string   `json:"detail"`
}

func (p place) endsGame() bool { return p.kind == death || p.kind == victory }

// An obstacle keeps out a player who lacks an item. It is part of the stored form
// of a level, so its JSON names must not change.
type obstacle struct {
	Key     string `json:"key"`     // the item's letter
	Refusal int    `json:"refusal"` // the description shown to a player without the item
	Passage int    `json:"passage"` // the description shown to a player with the item
	// StaysOpen is true if a player who has once passed no longer needs the item.
	StaysOpen bool `json:"stays_open,omitempty"`
}

// nowhere is the link for a direction that has no exit.
const nowhere = -1

// A kind is a sort of place. Its values are part of the stored form of a level, so
// they must not change.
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

// Kind returns [games.World].
func (l *Level) Kind() games.Kind { return games.World }

// Size returns the size of the grid, or zero for a graph.
func (l *Level) Size() games.Size { return l.size }

// Title returns the title of a story, or "" if the world has none.
func (l *Level) Title() string { return l.title }

func (l *Level) isGraph() bool { return l.size == games.Size{} }

// Start returns the game before the first move.
func (l *Level) Start() games.State {
	s := &state{level: l, board: board{l.size, l.start, cellset.Set{}.With(l.start)}}
	for _, it := range l.items {
		s.itemPlaces = append(s.itemPlaces, it.Place)
	}
	return s
}

// Solve returns a shortest way to a victory, including the Take actions that it needs.
func (l *Level) Solve() []games.Action { return slices.Clone(l.solution) }

// Notes tells an author how the files were understood, with one fact on each line:
// the grid's numbering or the counts of nodes and items, the victory's description,
// and the first ignored line of each file. For a story, they name its start, endings,
// items, locks and one-way exits.
func (l *Level) Notes() []string { return slices.Clone(l.notes) }

// String returns the grid or the nodes as a tab-separated table, then any items,
// and then each description under its number. It returns a story in the form of its file.
func (l *Level) String() string {
	var b strings.Builder
	if l.placeNames != nil {
		l.printStory(&b)
		return b.String()
	}
	if l.isGraph() {
		l.printGraph(&b)
	} else {
		l.printGrid(&b)
	}
	for number, description := range l.descriptions {
		fmt.Fprintf(&b, "\nDescription %d:\n%s\n", number, description)
	}
	return b.String()
}

func (l *Level) printGrid(b *strings.Builder) {
	for row := range slices.Chunk(l.places, l.size.Columns) {
		numbers := make([]string, len(row))
		for i, p := range row {
			numbers[i] = strconv.Itoa(p.description)
		}
		fmt.Fprintln(b, strings.Join(numbers, "\t"))
	}
}

func (l *Level) point(place int) games.Point {
	return games.Point{Row: place / l.size.Columns, Column: place % l.size.Columns}
}
