package world

import (
	"fmt"
	"slices"
)

// A numbering says which description numbers in a grid mean a death, the start and
// a victory. There are two, which the manual calls the first and the later
// numbering. In both, 0 is a place that cannot be entered.
type numbering struct {
	name                  string
	death, start, victory int
}

var (
	firstNumbering = numbering{"first", 1, 2, 3}
	laterNumbering = numbering{"later", 3, 4, 5}
)

// In the later numbering, these descriptions are the opening and closing text, and
// do not appear in the grid.
const (
	openingNumber = 1
	closingNumber = 2
)

func (n numbering) String() string {
	return fmt.Sprintf("the %s numbering (%d is death, %d the start, %d victory)", n.name, n.death, n.start, n.victory)
}

func (n numbering) kindOf(number int) kind {
	switch number {
	case 0:
		return inaccessible
	case n.death:
		return death
	case n.victory:
		return victory
	}
	return plain
}

// numbering works out which numbering the grid uses. It is an error if the grid has
// no start or no victory in that numbering.
func (g *grid) numbering() (numbering, error) {
	n := laterNumbering
	deathCell := slices.Index(g.numbers, firstNumbering.death)
	switch startCell := slices.Index(g.numbers, firstNumbering.start); {
	case startCell >= 0 && deathCell < 0:
		g.warn(g.lines[startCell], "this 2 is read as the start, though the grid has no 1; if the start is meant to be 4, change the 2")
		n = firstNumbering
	case startCell >= 0:
		n = firstNumbering
	case deathCell >= 0:
		return n, g.problem(g.lines[deathCell], "the grid has a 1 but no 2; add a 2 for %v, or change the 1 for %v", firstNumbering, laterNumbering)
	}

	start := slices.Index(g.numbers, n.start)
	if start < 0 {
		return n, g.problem(g.lines[0], "the grid has no start; add a 2 for %v, or a 4 for %v", firstNumbering, laterNumbering)
	}
	if !slices.Contains(g.numbers, n.victory) {
		return n, g.problem(g.lines[start], "the grid has no victory; add a %d, as this start belongs to %v", n.victory, n)
	}
	if next := slices.Index(g.numbers[start+1:], n.start); next >= 0 {
		g.warn(g.lines[start+1+next], "the grid has several starts (%d); play begins at the first, on line %d", n.start, g.lines[start])
	}
	return n, nil
}
