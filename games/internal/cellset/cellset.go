// Package cellset is an immutable set of cell numbers.
//
// A game's state keeps where the player has been in one. Adding a cell copies
// one path of a shallow tree, so a step costs the same on any size of level.
package cellset

const (
	fanOut    = 16
	leafCells = 256

	// Capacity is one more than the largest cell number.
	Capacity = fanOut * fanOut * leafCells
)

type (
	leaf   [leafCells / 64]uint64
	branch [fanOut]*leaf
	root   [fanOut]*branch
)

// A Set holds numbers from 0 up to Capacity. The zero Set is empty.
type Set struct {
	root *root
}

// Has reports whether cell is in the set.
func (s Set) Has(cell int) bool {
	if s.root == nil {
		return false
	}
	b := s.root[cell/leafCells/fanOut]
	if b == nil {
		return false
	}
	l := b[cell/leafCells%fanOut]
	return l != nil && l[cell%leafCells/64]&(1<<(cell%64)) != 0
}

// With returns the set that also holds cell.
func (s Set) With(cell int) Set {
	if s.Has(cell) {
		return s
	}
	r := copyOf(s.root)
	b := copyOf(r[cell/leafCells/fanOut])
	l := copyOf(b[cell/leafCells%fanOut])
	l[cell%leafCells/64] |= 1 << (cell % 64)
	b[cell/leafCells%fanOut] = l
	r[cell/leafCells/fanOut] = b
	return Set{r}
}

func copyOf[Node root | branch | leaf](node *Node) *Node {
	fresh := new(Node)
	if node != nil {
		*fresh = *node
	}
	return fresh
}
