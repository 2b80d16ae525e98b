package generate

import (
	"bytes"

	"warren/games"
)

// The cells of a plan. All but deadly are also the symbols of a maze file.
const (
	solid  = 'X'
	open   = ' '
	start  = 'S'
	goal   = 'E'
	deadly = '!'
)

// A plan is a map being drawn.
type plan struct {
	games.Size
	cells []byte
}

func solidPlan(size games.Size) plan {
	return plan{size, bytes.Repeat([]byte{solid}, size.Rows*size.Columns)}
}

// at returns the cell at a place, or solid if the place is off the plan.
func (p plan) at(place games.Point) byte {
	if !p.Contains(place) {
		return solid
	}
	return p.cells[p.Index(place)]
}

func (p plan) set(place games.Point, cell byte) { p.cells[p.Index(place)] = cell }

func (p plan) point(index int) games.Point {
	return games.Point{Row: index / p.Columns, Column: index % p.Columns}
}

// reachableFrom returns from, and then the open cells that can be walked to from
// there, nearest first.
func (p plan) reachableFrom(from games.Point) []games.Point {
	seen := make([]bool, len(p.cells))
	seen[p.Index(from)] = true
	reached := append(make([]games.Point, 0, len(p.cells)), from)
	for i := 0; i < len(reached); i++ {
		for _, direction := range games.Directions() {
			if next := reached[i].Toward(direction); p.at(next) == open && !seen[p.Index(next)] {
				seen[p.Index(next)] = true
				reached = append(reached, next)
			}
		}
	}
	return reached
}
