package adventure

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"warren/games"
	"warren/internal/text/styled"
)

var (
	articles = []string{"a", "an", "the", "some"}
	// smallWords may stand before a noun, and prepositions also end one, as in "key from the hook".
	smallWords   = []string{"my", "your", "this", "that", "up", "down", "of", "around", "again", "please"}
	prepositions = []string{"at", "to", "in", "into", "inside", "on", "onto", "under", "behind", "through", "over", "from", "with", "about", "off", "for", "out"}
)

// nounOf returns the words that name the first thing in a phrase.
func nounOf(words []string) (noun []string) {
	if len(words) == 1 && len(words[0]) == 1 { // "a" is an item's letter too
		return words
	}
	for _, word := range words {
		switch {
		case slices.Contains(prepositions, word) && len(noun) > 0:
			return noun
		case !slices.Contains(prepositions, word) && !slices.Contains(articles, word) && !slices.Contains(smallWords, word):
			noun = append(noun, word)
		}
	}
	return noun
}

// NameOf returns an item's name, or "" if it cannot tell. Only a story names its items. In any other
// world, the name is what stands between an article and the letter, as in "A dead fish (f) lies here."
func NameOf(item games.Item) string {
	if item.Name != "" {
		return item.Name
	}
	before, _, hasLetter := strings.Cut(strings.ToLower(item.Text), "("+item.Letter+")")
	words := strings.Fields(before)
	for i, word := range slices.Backward(words) {
		if hasLetter && slices.Contains(articles, word) {
			return strings.Join(words[i+1:], " ")
		}
	}
	return ""
}

// Mention returns an item as a sentence refers to it, as in "the dead fish (f)".
func Mention(item games.Item) string {
	if name := NameOf(item); name != "" {
		return "the " + name + " (" + item.Letter + ")"
	}
	return "(" + item.Letter + ")"
}

// matching returns the things that a noun could mean. It tries the strictest reading first, and
// stops at the first that fits any.
func matching(things []games.Item, noun []string) []games.Item {
	for _, fits := range []func(thing games.Item, name []string) bool{
		func(thing games.Item, name []string) bool {
			return len(noun) > 0 && (slices.Equal(noun, []string{thing.Letter}) || slices.Equal(noun, name))
		},
		func(_ games.Item, name []string) bool { return hasAll(name, noun) },
		func(thing games.Item, name []string) bool { return hasAll(append(name, otherNames(thing)...), noun) },
		func(_ games.Item, name []string) bool { return len(noun) == 1 && isMisspelt(noun[0], name) },
	} {
		found := slices.DeleteFunc(slices.Clone(things), func(thing games.Item) bool { return !fits(thing, wordsOf(NameOf(thing))) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// otherNames returns the words before an item's letter that may name it too: those with a capital,
// as in "Admiral, the penguin (p)", or all of them if the item has no name.
func otherNames(item games.Item) []string {
	before, _, _ := strings.Cut(item.Text, "("+item.Letter+")")
	if NameOf(item) == "" {
		return wordsOf(before)
	}
	inLowerCase := func(word string) bool { return strings.ToLower(word) == word }
	return wordsOf(strings.Join(slices.DeleteFunc(strings.Fields(before), inLowerCase), " "))
}

// isMisspelt reports whether a long word is one slip away from a word of a name.
func isMisspelt(typed string, name []string) bool {
	const shortest, longest = 6, 40
	return len(typed) >= shortest && len(typed) <= longest &&
		slices.ContainsFunc(name, func(word string) bool { return levenshtein.ComputeDistance(typed, word) == 1 })
}

// hasAll reports whether a text has every word of a noun, in the singular or the plural.
func hasAll(text, noun []string) bool {
	for _, wanted := range noun {
		if len(wanted) == 1 || !slices.ContainsFunc(text, func(word string) bool { return isSameWord(word, wanted) }) {
			return false
		}
	}
	return len(noun) > 0
}

func isSameWord(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || a+"s" == b || a+"es" == b
}

func lying(view games.View) []games.Item {
	if view.Inventory == nil {
		return nil
	}
	return view.Inventory.Here
}

func carried(view games.View) []games.Item {
	if view.Inventory == nil {
		return nil
	}
	return view.Inventory.Carried
}

func inSight(view games.View) []games.Item {
	return slices.Concat(lying(view), carried(view), view.Scenery)
}

func mentions(items []games.Item, conjunction string) string {
	var each []string
	for _, item := range items {
		each = append(each, Mention(item))
	}
	return styled.List(each, conjunction)
}

// isPronoun reports whether a noun stands for the only item that there is.
func isPronoun(noun []string) bool {
	return len(noun) == 1 && slices.Contains([]string{"it", "him", "her", "them"}, noun[0])
}

// whichOf asks the player to choose among items that share a word.
func whichOf(items []games.Item) string {
	return "Do you mean " + mentions(items, "or") + "? Say it again with its letter."
}

// sentenceWith returns the sentences of the place's description that have a noun, or "" if none has.
func sentenceWith(view games.View, noun []string) string {
	var found []string
	for sentence := range strings.SplitAfterSeq(strings.Join(strings.Fields(view.Message), " "), ". ") {
		if hasAll(wordsOf(sentence), noun) {
			found = append(found, strings.TrimSpace(sentence))
		}
	}
	return strings.Join(found, " ")
}
