package adventure

import (
	"slices"
	"strings"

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

// nameOf returns an item's name, or "" if it cannot tell. Only a story names its items. In any other
// world, the name is what stands between an article and the letter, as in "A dead fish (f) lies here."
func nameOf(item games.Item) string {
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
	if name := nameOf(item); name != "" {
		return "the " + name + " (" + item.Letter + ")"
	}
	return "(" + item.Letter + ")"
}

// matching returns the things that a noun could mean. A letter or a whole name is enough to choose one.
func matching(things []games.Item, noun []string) (found []games.Item) {
	for _, thing := range things {
		name := wordsOf(nameOf(thing))
		if len(noun) > 0 && (slices.Equal(noun, []string{thing.Letter}) || slices.Equal(noun, name)) {
			return []games.Item{thing}
		}
		if len(name) == 0 && thing.Name == "" {
			name = wordsOf(thing.Text)
		}
		if hasAll(name, noun) {
			found = append(found, thing)
		}
	}
	return found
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

// whichOf asks the player to choose among items that share a word.
func whichOf(items []games.Item) string {
	var mentions []string
	for _, item := range items {
		mentions = append(mentions, Mention(item))
	}
	return "Do you mean " + styled.List(mentions, "or") + "? Say it again with its letter."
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
