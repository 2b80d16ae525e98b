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

// A lattice is a plan with odd sides. Its junctions are the cells whose row and
// column are both odd, and a door may be opened between any two neighbours.
type lattice struct {
	plan
	dice *Dice
}

func writeMaze(d *Dice, r Recipe) []games.File {
	// Rolled even if unused, so that naming the seed's own style changes nothing.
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
		l.hollow()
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

// stretch lists the lattice's lines that fill a side. An even side repeats one
// inner line of doors, which lengthens passages and makes no loop.
func stretch(d *Dice, side int) []int {
	lines := make([]int, (side-1)|1)
	for i := range lines {
		lines[i] = i
	}
	if side%2 == 0 {
		twice := 2 + 2*d.Below(side/2-2)
		lines = slices.Insert(lines, twice, twice)
	}
	return lines
}

func (l lattice) anyJunction() games.Point {
	return games.Point{Row: 1 + 2*l.dice.Below(l.Rows/2), Column: 1 + 2*l.dice.Below(l.Columns/2)}
}

func isJunction(p games.Point) bool { return p.Row%2 == 1 && p.Column%2 == 1 }

// grow joins all the junctions in a tree. Growing from the newest makes long
// passages, and growing from any makes forks.
func (l lattice) grow(style Style) {
	tips := []games.Point{l.anyJunction()}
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

// dig opens a shut door to a neighbouring junction of the wanted sort.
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

// hollow clears rooms of 3 or 5 cells a side.
func (l lattice) hollow() {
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

// markEnds puts the exit on the junction farthest from the start. Junctions are
// never stretched, so neither mark can be doubled.
func (l lattice) markEnds() {
	junctions := slices.DeleteFunc(l.reach(l.anyJunction()), func(p games.Point) bool { return !isJunction(p) })
	l.set(junctions[0], start)
	l.set(junctions[len(junctions)-1], goal)
}
