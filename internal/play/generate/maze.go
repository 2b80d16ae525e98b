package generate

import (
	"fmt"
	"slices"

	"warren/games"
)

// Maze returns the generator of mazes.
func Maze() *Generator {
	return &Generator{
		DefaultSize: games.Size{Rows: 19, Columns: 19},
		MinSide:     5,
		MaxSide:     games.MaxSide,
		Styles:      slices.Clone(seedStyles[:]),
		StyleHelp:   "winding or branching (no loops), braided or chambers (loops)",
		Write:       writeMaze,
	}
}

// The styles of a maze. The first two have no loops.
const (
	Winding   Style = "winding"   // long passages and few forks
	Branching Style = "branching" // many short dead ends
	Braided   Style = "braided"   // loops in place of dead ends
	Chambers  Style = "chambers"  // passages between open rooms
)

// seedStyles are the styles that a seed picks from. Do not add a new style here,
// because that would change the mazes of existing seeds.
var seedStyles = [...]Style{Winding, Branching, Braided, Chambers}

// A lattice is a maze being dug, with an odd number of rows and of columns. Its
// junctions are the cells whose row and column are both odd. The cell between two
// neighbouring junctions is a door, which is solid until it is dug.
type lattice struct {
	plan
	dice *Dice
}

func writeMaze(d *Dice, r Recipe) []games.File {
	// Pick a style even if the recipe has one. Asking for the style that the seed
	// would have picked then produces the same maze.
	style := pick(d, seedStyles[:])
	if r.Style != "" {
		style = r.Style
	}
	l := lattice{solidPlan(games.Size{Rows: (r.Size.Rows - 1) | 1, Columns: (r.Size.Columns - 1) | 1}), d}
	l.grow(style)
	switch style {
	case Braided:
		l.braid()
	case Chambers:
		l.addChambers()
	case Winding, Branching:
	}
	l.markEnds()

	rows, columns := stretch(d, r.Size.Rows), stretch(d, r.Size.Columns)
	file := fmt.Appendf(nil, "%d %d\n", r.Size.Rows, r.Size.Columns)
	for _, row := range rows {
		for _, column := range columns {
			file = append(file, l.at(games.Point{Row: row, Column: column}))
		}
		file = append(file, '\n')
	}
	return []games.File{{Name: ".txt", Data: file}}
}

// stretch returns the lattice's row (or column) for each row (or column) of the maze.
// A lattice's sides are odd, so an even side repeats one inner line of doors. That
// makes some passages longer, and adds no loop.
func stretch(d *Dice, side int) []int {
	lines := make([]int, (side-1)|1)
	for i := range lines {
		lines[i] = i
	}
	if side%2 == 0 {
		repeated := 2 + 2*d.Below(side/2-2)
		lines = slices.Insert(lines, repeated, repeated)
	}
	return lines
}

func (l lattice) randomJunction() games.Point {
	return games.Point{Row: 1 + 2*l.dice.Below(l.Rows/2), Column: 1 + 2*l.dice.Below(l.Columns/2)}
}

func isJunction(p games.Point) bool { return p.Row%2 == 1 && p.Column%2 == 1 }

// grow joins all the junctions into a tree. Digging on from the newest junction makes
// long passages, and digging from a random one makes forks.
func (l lattice) grow(style Style) {
	tips := []games.Point{l.randomJunction()}
	l.set(tips[0], open)
	for len(tips) > 0 {
		last := len(tips) - 1
		i := last
		if style == Branching && l.dice.Below(2) == 0 {
			i = l.dice.Below(len(tips))
		}
		if next, dug := l.dig(tips[i], solid); dug {
			tips = append(tips, next)
		} else {
			tips[i] = tips[last]
			tips = tips[:last]
		}
	}
}

// dig opens a closed door to a random neighbouring junction whose cell is wanted
// (solid or open). It reports whether there was such a junction.
func (l lattice) dig(from games.Point, wanted byte) (to games.Point, dug bool) {
	for _, direction := range l.dice.shuffledDirections() {
		door := from.Toward(direction)
		if to = door.Toward(direction); l.Contains(to) && l.at(door) == solid && l.at(to) == wanted {
			l.set(door, open)
			l.set(to, open)
			return to, true
		}
	}
	return from, false
}

// braid gives every dead end a second door.
func (l lattice) braid() {
	for i := range l.cells {
		if place := l.point(i); isJunction(place) && l.doors(place) == 1 {
			l.dig(place, open)
		}
	}
}

func (l lattice) doors(junction games.Point) (count int) {
	for _, direction := range games.Directions() {
		if l.at(junction.Toward(direction)) == open {
			count++
		}
	}
	return count
}

// addChambers clears open rooms with sides of 3 or 5 cells.
func (l lattice) addChambers() {
	const cellsPerRoom = 120
	span := func(side int) (first, length int) {
		length = min(3+2*l.dice.Below(2), side-2)
		return 1 + 2*l.dice.Below((side-length)/2), length
	}
	for range 1 + len(l.cells)/cellsPerRoom {
		top, height := span(l.Rows)
		left, width := span(l.Columns)
		for i := range height * width {
			l.set(games.Point{Row: top + i/width, Column: left + i%width}, open)
		}
	}
}

// markEnds puts the start on a random junction, and the exit on the junction farthest
// from it. stretch never repeats a line of junctions, so neither mark is duplicated.
func (l lattice) markEnds() {
	junctions := slices.DeleteFunc(l.reachableFrom(l.randomJunction()), func(p games.Point) bool { return !isJunction(p) })
	l.set(junctions[0], start)
	l.set(junctions[len(junctions)-1], goal)
}
