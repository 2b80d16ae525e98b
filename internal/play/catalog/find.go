package catalog

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"warren/games"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

const (
	maxListed     = 8  // how many levels an error lists for an ambiguous name
	maxSuggested  = 3  // how many levels an error suggests for a mistyped name
	maxTypoLength = 64 // a longer unknown name is not quoted, and gets no suggestions
)

// Find returns the level that a player means by name. The name may have its
// file's ending, may be in any letter case, and may leave out its folders if it
// is still unique. An exact name wins. An empty kind matches any game.
//
// A name that matches no file may ask for a generated level: GAME:SEED or
// GAME:ROWSxCOLUMNS:SEED, where SEED is a number or "random"; "random" alone; or
// "daily". The entry's name then finds the same level again.
//
// An error that is meant for the player is a [safe.Error]. Find does no I/O.
func (l *Library) Find(name string, kind games.Kind) (Entry, error) {
	return l.FindAmong(name, kind, nil)
}

// FindAmong is like [Library.Find], but acts as if the folder held only the
// levels for which visible returns true. No error mentions a hidden level.
func (l *Library) FindAmong(name string, kind games.Kind, visible func(name string) bool) (Entry, error) {
	found, err := l.LookUp(name, kind, visible)
	if err != nil {
		return Entry{}, err
	}
	return found.Load()
}

// LookUp is the first half of [Library.FindAmong]: it matches the name, but generates
// nothing. If visible is nil, every level is visible.
func (l *Library) LookUp(name string, kind games.Kind, visible func(name string) bool) (Found, error) {
	if visible == nil {
		visible = func(string) bool { return true }
	}
	s := search{index: l.index.Load(), table: l.table, kind: kind, visible: visible}
	if i, exact := s.byName[name]; !exact || s.hidden(i) {
		name = strings.Trim(strings.TrimSpace(name), `"'`)
	}
	if name == "" {
		return Found{}, safe.Errorf("Give the name of a %s.", s.noun())
	}
	if key := fold(name); l.table.isGeneratedName(key) && len(s.withoutHidden(s.byFoldedPath[key])) == 0 {
		return l.lookUpGenerated(key, kind)
	}
	switch found := s.match(name); {
	case len(found) == 0:
		return Found{}, cmp.Or(l.brokenLevelError(name, visible), s.unknownNameError(name))
	case !s.rightKind(found[0]):
		other := s.entries[found[0]]
		return Found{}, wrongGameError(other.Name, other.Level.Kind(), kind)
	case len(found) > 1:
		return Found{}, safe.Errorf("More than one %s has that name. Do you mean %s?", s.noun(), s.formatChoices(found))
	default:
		return Found{entry: s.entries[found[0]]}, nil
	}
}

// NamesOf returns the names of the files' levels that have a hash.
func (l *Library) NamesOf(hash string) []string { return l.index.Load().namesByHash[hash] }

func wrongGameError(name string, actual, wanted games.Kind) error {
	return safe.Errorf("%s is a %s, not a %s.", name, actual, wanted)
}

// brokenLevelError returns an error if name matches a level that did not load,
// and otherwise nil. The error leaves out the cause, which is in the log,
// because the cause may quote a file that was never meant for players.
func (l *Library) brokenLevelError(name string, visible func(string) bool) error {
	typed := l.table.levelName(fold(name))
	for _, report := range *l.refused.Load() {
		if full := fold(report.Name); (typed == full || typed == path.Base(full)) && visible(report.Name) {
			return safe.Errorf("%s cannot be played: its file has a fault, which warren check will explain.", report.Name)
		}
	}
	return nil
}

// A search is one player's look-up in an index. Its methods refer to a level by
// its position in the index's entries.
type search struct {
	*index
	table   Games
	kind    games.Kind // empty for any game
	visible func(name string) bool
}

func (s search) hidden(i int) bool { return !s.visible(s.entries[i].Name) }

func (s search) rightKind(i int) bool { return s.kind == "" || s.entries[i].Level.Kind() == s.kind }

// noun is what a message calls the thing that the player is looking for.
func (s search) noun() string { return cmp.Or(string(s.kind), "level") }

// withoutHidden returns a copy of levels that leaves out the hidden ones.
func (s search) withoutHidden(levels []int) []int {
	return slices.DeleteFunc(slices.Clone(levels), s.hidden)
}

// match returns the visible levels that name matches. It tries the strictest
// spelling first, and stops at the first that matches. Unless the name is exact,
// it returns levels of other games only if none of the wanted game matches.
func (s search) match(name string) []int {
	if i, ok := s.byName[name]; ok && !s.hidden(i) {
		return []int{i}
	}
	if i, ok := s.byFile[name]; ok && !s.hidden(i) {
		return []int{i}
	}
	key := fold(name)
	for _, found := range [][]int{s.byFoldedPath[key], s.byFoldedBase[key]} {
		found = slices.DeleteFunc(s.withoutHidden(found), func(i int) bool { return !s.rightKind(i) })
		if len(found) > 0 {
			return found
		}
	}
	return s.withoutHidden(slices.Concat(s.byFoldedPath[key], s.byFoldedBase[key]))
}

func (s search) unknownNameError(name string) error {
	if utf8.RuneCountInString(name) > maxTypoLength {
		return safe.Errorf("There is no %s with that name.", s.noun())
	}
	message := fmt.Sprintf("There is no %s called %q.", s.noun(), name)
	if similar := s.similar(name); len(similar) > 0 {
		message += " Did you mean " + s.formatChoices(similar) + "?"
	}
	return safe.Error(message)
}

// similar returns the levels whose names are a few typing mistakes away from
// name, closest first.
func (s search) similar(name string) []int {
	typed := s.table.levelName(fold(name))
	length := utf8.RuneCountInString(typed)
	maxDistance := max(2, length/3)
	distanceTo := func(spelling string) int {
		if gap := utf8.RuneCountInString(spelling) - length; gap > maxDistance || -gap > maxDistance {
			return maxDistance + 1
		}
		return levenshtein.ComputeDistance(typed, spelling)
	}

	var near []int
	distances := make([]int, len(s.folded))
	for i, full := range s.folded {
		if !s.rightKind(i) {
			continue
		}
		distances[i] = distanceTo(full)
		if base := path.Base(full); base != full {
			distances[i] = min(distances[i], distanceTo(base))
		}
		if distances[i] <= maxDistance && !s.hidden(i) {
			near = append(near, i)
		}
	}
	slices.SortFunc(near, func(i, j int) int { return cmp.Or(distances[i]-distances[j], i-j) })
	return near[:min(len(near), maxSuggested)]
}

// formatChoices formats the names of one or more levels as "a, b or c".
func (s search) formatChoices(levels []int) string {
	var names []string
	for _, i := range levels {
		if len(names) == maxListed && len(levels) > maxListed+1 {
			names = append(names, fmt.Sprintf("one of %d more", len(levels)-maxListed))
			break
		}
		names = append(names, s.entries[i].Name)
	}
	return styled.List(names, "or")
}
