// Package cellset is an immutable set of cell numbers.
//
// A game's state uses a Set to record where the player has been. Adding a cell
// copies only one path of a shallow tree, so a step costs the same on a level of
// any size.
package cellset

const (
	fanOut    = 16
	leafCells = 256

	// Capacity is one more than the largest cell number.
	Capacity = fanOut * fanOut * leafCells
)

// The tree has three levels. A leaf has one bit for each cell, and a nil pointer
// stands for an empty subtree.
type (
	leaf   [leafCells / 64]uint64
	branch [fanOut]*leaf
	root   [fanOut]*branch
)

// A Set holds numbers from 0 to Capacity-1. The zero Set is empty.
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

// With returns a set that also holds cell. It does not change s.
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
