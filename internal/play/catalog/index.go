package catalog

import (
	"path"
	"slices"
	"strings"
)

// An index is an immutable list of the playable levels, which can be searched
// by every spelling that a player may use. Each int is a position in entries.
type index struct {
	entries []Entry
	folded  []string // each entry's name, after [fold]

	byName       map[string]int   // exact level names
	byFile       map[string]int   // exact file paths
	byFoldedPath map[string][]int // folded names and file paths
	byFoldedBase map[string][]int // the same, without their folders

	namesByHash map[string][]string
}

func newIndex(playable []*scannedLevel) *index {
	slices.SortFunc(playable, func(a, b *scannedLevel) int { return compareNames(a.name, b.name) })
	n := len(playable)
	x := &index{
		entries:      make([]Entry, n),
		namesByHash:  make(map[string][]string, n),
		folded:       make([]string, n),
		byName:       make(map[string]int, n),
		byFile:       make(map[string]int, n),
		byFoldedPath: make(map[string][]int, 2*n),
		byFoldedBase: make(map[string][]int, 2*n),
	}
	for i, r := range playable {
		folded := fold(r.name)
		x.entries[i], x.folded[i], x.byName[r.name] = r.lastGood, folded, i
		x.addSpelling(folded, i)
		// A command line is split into words, which turns each run of spaces into one.
		x.addSpelling(strings.Join(strings.Fields(folded), " "), i)
		x.addSpelling(folded+TextEnding, i)
		for _, file := range r.paths {
			if file != "" {
				x.byFile[file] = i
				x.addSpelling(fold(file), i)
			}
		}
	}
	for _, entry := range x.entries {
		x.namesByHash[entry.Hash] = append(x.namesByHash[entry.Hash], entry.Name)
	}
	return x
}

// addSpelling makes entry i findable by a folded spelling. Entries must be
// added in order, because only the last one is checked for a duplicate.
func (x *index) addSpelling(spelling string, i int) {
	add := func(levels map[string][]int, key string) {
		if have := levels[key]; len(have) == 0 || have[len(have)-1] != i {
			levels[key] = append(have, i)
		}
	}
	add(x.byFoldedPath, spelling)
	add(x.byFoldedBase, path.Base(spelling))
}

// upToDate reports whether the index holds exactly these versions of these levels.
func (x *index) upToDate(playable []*scannedLevel) bool {
	return len(playable) == len(x.entries) && !slices.ContainsFunc(playable, func(r *scannedLevel) bool {
		i, ok := x.byName[r.name]
		return !ok || x.entries[i] != r.lastGood
	})
}
