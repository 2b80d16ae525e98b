// Package maze is the game of walking from a start to an exit between walls.
package maze

import (
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

// A Level is a maze that can be won. [Parse] makes one.
type Level struct {
	size     games.Size
	cells    []games.Cell // Wall, Floor or Exit, by Size.Index; a cell's value is its character
	start    games.Point
	solution []games.Action
	// thinWalls is as in [games.View].
	thinWalls bool
	title     string
}

// Kind returns [games.Maze].
func (l *Level) Kind() games.Kind { return games.Maze }

// Size returns the size of the maze's board, including any outer walls and any
// walls between cells.
func (l *Level) Size() games.Size { return l.size }

// Title returns the line of words above the maze in its file, without control
// characters, or "" if there is none. It is not part of the stored form.
func (l *Level) Title() string { return l.title }

// Notes tells the maze's author how its file was understood, if that is not obvious.
func (l *Level) Notes() []string {
	if !l.thinWalls {
		return nil
	}
	return []string{fmt.Sprintf("micromouse: %d by %d cells, and a move goes from one cell to the next", l.size.Rows/2, l.size.Columns/2)}
}

// Start returns the game before the first move.
func (l *Level) Start() games.State { return &state{level: l, position: l.start} }

// Solve returns a shortest way to the nearest exit.
func (l *Level) Solve() []games.Action { return slices.Clone(l.solution) }

// String returns the maze as a tidy level file, which parses to the same maze.
func (l *Level) String() string {
	if l.thinWalls {
		return l.micromouseText()
	}
	var file strings.Builder
	fmt.Fprintf(&file, "%d %d\n", l.size.Rows, l.size.Columns)
	for i, cell := range l.cells {
		if i == l.size.Index(l.start) {
			cell = 'S'
		}
		file.WriteByte(byte(cell))
		if (i+1)%l.size.Columns == 0 {
			file.WriteByte('\n')
		}
	}
	return file.String()
}

func (l *Level) at(p games.Point) games.Cell { return l.cells[l.size.Index(p)] }

func (l *Level) isOpen(p games.Point) bool { return l.size.Contains(p) && l.at(p) != games.Wall }

// ahead returns the point at which a move from p ends, or the one that stops it: a
// wall, or a point beyond the edge.
func (l *Level) ahead(p games.Point, d games.Direction) games.Point {
	next := p.Toward(d)
	if l.thinWalls && l.isOpen(next) {
		return next.Toward(d)
	}
	return next
}

// findSolution searches breadth first for the nearest exit. It returns nil if no
// exit can be reached.
func (l *Level) findSolution() []games.Action {
	type visit struct {
		place games.Point
		by    games.Direction
		from  int // index in visits
	}
	visits := []visit{{place: l.start}}
	seen := make([]bool, len(l.cells))
	seen[l.size.Index(l.start)] = true
	for i := 0; i < len(visits); i++ {
		place := visits[i].place
		if l.at(place) == games.Exit {
			var way []games.Action
			for step := i; step > 0; step = visits[step].from {
				way = append(way, games.Move(visits[step].by))
			}
			slices.Reverse(way)
			return way
		}
		for _, d := range games.Directions() {
			if next := l.ahead(place, d); l.isOpen(next) && !seen[l.size.Index(next)] {
				seen[l.size.Index(next)] = true
				visits = append(visits, visit{place: next, by: d, from: i})
			}
		}
	}
	return nil
}
