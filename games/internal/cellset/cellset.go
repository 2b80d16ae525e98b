// Package cellset is an immutable set of cell numbers.
//
// A game's state uses a Set to record where the player has been. Adding a cell
// copies at most one path of a shallow tree, so a step costs the same on a level of
// any size. A cell that is near the last one usually copies nothing.
package cellset

const (
	fanOut    = 16
	wordCells = 64
	leafCells = 4 * wordCells

	// Capacity is one more than the largest cell number.
	Capacity = fanOut * fanOut * leafCells
)

// The tree has three levels. A leaf has one bit for each cell, and a nil pointer
// stands for an empty subtree.
type (
	leaf   [leafCells / wordCells]uint64
	branch [fanOut]*leaf
	root   [fanOut]*branch
)

// A Set holds numbers from 0 to Capacity-1. The zero Set is empty.
type Set struct {
	root *root
	// latest holds the bits of the word that was last added to, whose number is latestWord.
	// They enter the tree only when another word is added to.
	latest     uint64
	latestWord int
}

// Has reports whether cell is in the set.
func (s Set) Has(cell int) bool { return s.word(cell/wordCells)&(1<<(cell%wordCells)) != 0 }

// With returns a set that also holds cell. It does not change s.
func (s Set) With(cell int) Set {
	if s.Has(cell) {
		return s
	}
	word := cell / wordCells
	if word != s.latestWord && s.latest != 0 {
		s.root = s.root.with(s.latestWord, s.latest)
	}
	s.latest, s.latestWord = s.word(word)|1<<(cell%wordCells), word
	return s
}

func (s Set) word(number int) uint64 {
	if number == s.latestWord {
		return s.latest
	}
	inRoot, inBranch, inLeaf := pathTo(number)
	if s.root == nil || s.root[inRoot] == nil || s.root[inRoot][inBranch] == nil {
		return 0
	}
	return s.root[inRoot][inBranch][inLeaf]
}

// with returns a copy of the tree in which one word is replaced.
func (r *root) with(number int, word uint64) *root {
	inRoot, inBranch, inLeaf := pathTo(number)
	r = copyOf(r)
	r[inRoot] = copyOf(r[inRoot])
	b := r[inRoot]
	b[inBranch] = copyOf(b[inBranch])
	b[inBranch][inLeaf] = word
	return r
}

func pathTo(word int) (inRoot, inBranch, inLeaf int) {
	leaves := word / len(leaf{})
	return leaves / fanOut, leaves % fanOut, word % len(leaf{})
}

func copyOf[Node root | branch | leaf](node *Node) *Node {
	fresh := new(Node)
	if node != nil {
		*fresh = *node
	}
	return fresh
}
