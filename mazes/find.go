package mazes

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"warren/games"
)

const (
	maxListed    = 8  // of the levels that an ambiguous name fits
	maxSuggested = 3  // of the levels near a mistyped name
	maxTypo      = 64 // characters; anything longer is not repeated or compared
)

// A sentenceError is fit to show to a player as it is.
type sentenceError string

func (e sentenceError) Error() string { return string(e) }

// Find returns the level that a player means by name, which may have its file's
// ending, be in any letter case, and lack its folders where that is unique. An
// exact name wins. An empty kind is any game.
//
// A name that is no file's may ask for a generated level: maze:7, maze:41x41:7,
// manhunt:7 or world:7, any of those with random as its seed, random alone, or
// daily. The entry has the name that gives the same level again.
//
// The error is a sentence for the player. Find does no I/O.
func (l *Library) Find(name string, kind games.Kind) (Entry, error) {
	return l.FindAmong(name, kind, func(string) bool { return true })
}

// FindAmong is [Library.Find] as if the folder held only the levels whose names
// are visible. No error mentions another.
func (l *Library) FindAmong(name string, kind games.Kind, visible func(name string) bool) (Entry, error) {
	c := view{l.current.Load(), visible}
	if i, exact := c.exact[name]; !exact || c.hides(i) {
		name = strings.Trim(strings.TrimSpace(name), `"'`)
	}
	if name == "" {
		return Entry{}, sentenceError("Give the name of a " + noun(kind) + ".")
	}
	if key := fold(name); isGenerated(key) && len(c.among(c.full[key])) == 0 {
		return l.generated(key, kind)
	}
	switch found := c.match(name, kind); {
	case len(found) == 0:
		return Entry{}, cmp.Or(l.broken(name, visible), c.unknown(name, kind))
	case !c.is(found[0], kind):
		other := c.entries[found[0]]
		return Entry{}, wrongGame(other.Name, other.Level.Kind(), kind)
	case len(found) > 1:
		return Entry{}, sentenceError(fmt.Sprintf("More than one %s has that name. Do you mean %s?", noun(kind), c.choice(found)))
	default:
		return c.entries[found[0]], nil
	}
}

func wrongGame(name string, is, wanted games.Kind) error {
	return sentenceError(fmt.Sprintf("%s is a %s, not a %s.", name, is, wanted))
}

// broken explains a name that fits only a refused file. The cause is left to
// the log, since it may quote a file that was never meant for players.
func (l *Library) broken(name string, visible func(string) bool) error {
	typed, _ := split(fold(name))
	for _, report := range *l.refused.Load() {
		if full := fold(report.Name); (typed == full || typed == path.Base(full)) && visible(report.Name) {
			return sentenceError(report.Name + " cannot be played: its file has a fault, which warren check will explain.")
		}
	}
	return nil
}

// A view is the part of a catalogue that one player may know of.
type view struct {
	*catalogue
	visible func(name string) bool
}

func (c view) hides(i int) bool { return !c.visible(c.entries[i].Name) }

// among gives a copy of levels without the hidden ones.
func (c view) among(levels []int) []int { return slices.DeleteFunc(slices.Clone(levels), c.hides) }

// match gives the levels of a kind that the strictest reading of a name fits,
// or failing that the levels of other kinds.
func (c view) match(name string, kind games.Kind) []int {
	if i, ok := c.exact[name]; ok && !c.hides(i) {
		return []int{i}
	}
	if i, ok := c.files[name]; ok && !c.hides(i) {
		return []int{i}
	}
	key := fold(name)
	for _, found := range [][]int{c.full[key], c.short[key]} {
		if found = slices.DeleteFunc(c.among(found), func(i int) bool { return !c.is(i, kind) }); len(found) > 0 {
			return found
		}
	}
	return c.among(slices.Concat(c.full[key], c.short[key]))
}

func (c view) is(i int, kind games.Kind) bool {
	return kind == "" || c.entries[i].Level.Kind() == kind
}

func (c view) unknown(name string, kind games.Kind) error {
	if utf8.RuneCountInString(name) > maxTypo {
		return sentenceError("There is no " + noun(kind) + " with that name.")
	}
	sentence := fmt.Sprintf("There is no %s called %q.", noun(kind), name)
	if near := c.nearest(name, kind); len(near) > 0 {
		sentence += " Did you mean " + c.choice(near) + "?"
	}
	return sentenceError(sentence)
}

// nearest gives the levels that a slip of the fingers could turn into name.
func (c view) nearest(name string, kind games.Kind) []int {
	typed, _ := split(fold(name))
	length := utf8.RuneCountInString(typed)
	reach := max(2, length/3)
	distanceTo := func(spelling string) int {
		if gap := utf8.RuneCountInString(spelling) - length; gap > reach || -gap > reach {
			return reach + 1
		}
		return levenshtein.ComputeDistance(typed, spelling)
	}

	var near []int
	distances := make([]int, len(c.folded))
	for i, full := range c.folded {
		if !c.is(i, kind) {
			continue
		}
		distances[i] = distanceTo(full)
		if short := path.Base(full); short != full {
			distances[i] = min(distances[i], distanceTo(short))
		}
		if distances[i] <= reach && !c.hides(i) {
			near = append(near, i)
		}
	}
	slices.SortFunc(near, func(i, j int) int { return cmp.Or(distances[i]-distances[j], i-j) })
	return near[:min(len(near), maxSuggested)]
}

// choice words some levels as "a, b or c".
func (c view) choice(levels []int) string {
	var names []string
	for _, i := range levels {
		if len(names) == maxListed && len(levels) > maxListed+1 {
			names = append(names, fmt.Sprintf("one of %d more", len(levels)-maxListed))
			break
		}
		names = append(names, c.entries[i].Name)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func noun(kind games.Kind) string {
	return cmp.Or(string(kind), "level")
}
