package world

import (
	"slices"

	"warren/games"
)

const (
	maxItems  = 26 // one for each letter
	maxPoints = 1_000_000
	itemLines = 3 // "letter node points", the text where it lies, and the text when carried
)

// An item is part of the stored form of a level, so its JSON names must not change.
type item struct {
	Letter  string `json:"letter"`
	Place   int    `json:"place"`
	Points  int    `json:"points"`
	Lying   string `json:"lying"`
	Carried string `json:"carried"`
	// Only a story's items have a name and a detail.
	Name   string `json:"name,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// called returns the words for the item in a sentence, such as "(k)" or "the rusty key (k)".
func (it item) called() string {
	if it.Name == "" {
		return "(" + it.Letter + ")"
	}
	return withArticle(it.Name) + " (" + it.Letter + ")"
}

// lyingAnywhere describes a story's item in words that suit any place.
func (it item) lyingAnywhere() string { return "You can see " + it.called() + " here." }

// itemIndex returns the index of the item with a letter, or -1.
func (l *Level) itemIndex(letter string) int {
	return slices.IndexFunc(l.items, func(it item) bool { return it.Letter == letter })
}

func isLetter(s string) bool {
	return len(s) == 1 && 'a' <= s[0] && s[0] <= 'z'
}

// An itemList is a parsed _items.txt file.
type itemList struct {
	diagnostics
	items []item
	lines []int // the line that each item begins on
}

// readItems reads an items file. It returns an empty list if the file is missing.
func readItems(f games.File, nodes int) (*itemList, error) {
	list := &itemList{}
	if missing(f) {
		return list, nil
	}
	c, err := readCounted(f, "items", maxItems)
	if err != nil {
		return nil, err
	}
	rest := c.records
	for ; len(list.items) < c.count; rest = rest[itemLines:] {
		if len(rest) == 0 {
			return nil, c.problem(c.countLine, "the count is %d, but the items after it number %d", c.count, len(list.items))
		}
		it, err := c.readItem(rest, nodes)
		if err != nil {
			return nil, err
		}
		if twin := slices.IndexFunc(list.items, func(other item) bool { return other.Letter == it.Letter }); twin >= 0 {
			return nil, c.problem(rest[0].line, "the letter %s already names the item on line %d", it.Letter, list.lines[twin])
		}
		list.items, list.lines = append(list.items, it), append(list.lines, rest[0].line)
	}
	if len(rest) > 0 && !rest[0].looksLikeEntry() && c.count > 0 && rest[0].line == list.lines[c.count-1]+itemLines {
		return nil, c.problem(rest[0].line, "an item has only two lines of words; put a blank line before any notes")
	}
	c.skipRest(rest)
	list.diagnostics = c.diagnostics
	return list, nil
}

// readItem reads one item from the first itemLines records.
func (d *diagnostics) readItem(records []record, nodes int) (it item, err error) {
	head := records[0]
	if len(head.fields) != 3 {
		return it, d.problem(head.line, "expected an item's letter, node and points, such as \"k 4 10\"; each item has that line and two lines of words")
	}
	if it.Letter, err = d.letter(head, 0); err != nil {
		return it, err
	}
	if it.Place, err = d.number(head, 1, "the item's node", 0, nodes-1); err != nil {
		return it, err
	}
	if it.Points, err = d.number(head, 2, "the item's points", -maxPoints, maxPoints); err != nil {
		return it, err
	}
	if len(records) < itemLines || slices.ContainsFunc(records[1:itemLines], record.looksLikeEntry) {
		return it, d.problem(head.line, "item %s needs two lines of words: one for where it lies, and one for when it is carried", it.Letter)
	}
	it.Lying, it.Carried = records[1].text, records[2].text
	return it, nil
}
