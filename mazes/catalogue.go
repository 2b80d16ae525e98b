package mazes

import (
	"path"
	"slices"
	"strings"
)

// A catalogue is an immutable snapshot of what is on offer, indexed by every
// spelling that a player may use. Its numbers are indices of entries.
type catalogue struct {
	entries []Entry
	folded  []string // each entry's folded name
	exact   map[string]int
	files   map[string]int
	full    map[string][]int // folded names, with and without endings
	short   map[string][]int // the same without folders
}

func newCatalogue(offered []*record) *catalogue {
	slices.SortFunc(offered, func(a, b *record) int { return compareNames(a.name, b.name) })
	n := len(offered)
	c := &catalogue{
		entries: make([]Entry, n),
		folded:  make([]string, n),
		exact:   make(map[string]int, n),
		files:   make(map[string]int, n),
		full:    make(map[string][]int, 2*n),
		short:   make(map[string][]int, 2*n),
	}
	for i, r := range offered {
		c.entries[i], c.folded[i], c.exact[r.name] = r.good, fold(r.name), i
		c.index(c.folded[i], i)
		c.index(strings.Join(strings.Fields(c.folded[i]), " "), i) // as a command's words give it
		c.index(c.folded[i]+endings[whole], i)
		for _, file := range r.paths {
			if file != "" {
				c.files[file] = i
				c.index(fold(file), i)
			}
		}
	}
	return c
}

// index must be called for the entries in their order.
func (c *catalogue) index(spelling string, i int) {
	add := func(index map[string][]int, key string) {
		if have := index[key]; len(have) == 0 || have[len(have)-1] != i {
			index[key] = append(have, i)
		}
	}
	add(c.full, spelling)
	add(c.short, path.Base(spelling))
}

// lists reports whether the catalogue holds just these versions of these levels.
func (c *catalogue) lists(offered []*record) bool {
	return len(offered) == len(c.entries) && !slices.ContainsFunc(offered, func(r *record) bool {
		i, ok := c.exact[r.name]
		return !ok || c.entries[i] != r.good
	})
}
