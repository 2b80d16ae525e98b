package generate

import (
	"bytes"

	"warren/games"
)

// The cells of a plan, as a maze file spells them.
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

// at is solid beyond the edge.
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

// reach lists from, then the open cells that can be walked to, nearest first.
func (p plan) reach(from games.Point) []games.Point {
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
