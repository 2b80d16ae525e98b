package world

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

const (
	maxNameLength  = 40
	maxTitleLength = 80
)

var (
	article     = regexp.MustCompile(`(?i)^(an?|the|some|my|your) `)
	apostrophes = strings.NewReplacer("'", "", "’", "", "‘", "")
	minusSign   = regexp.MustCompile(`(^| )-(\d)`)
	possessive  = regexp.MustCompile(`^\p{Lu}\pL*['’]s `)
)

// tidyName removes the quotes, full stop and extra spaces that may surround a name.
func tidyName(name string) string {
	return strings.Trim(strings.Join(strings.Fields(name), " "), ` .,;:*"'“”‘’`)
}

// thingName returns the name of an item or of scenery, without its article.
func thingName(name string) string {
	name = tidyName(article.ReplaceAllString(tidyName(name), ""))
	return strings.ReplaceAll(name, "’", "'")
}

// nameKey returns a name in the form in which it is compared. It has no differences
// of letter case, spacing, punctuation or article.
func nameKey(name string) string {
	name = norm.NFC.String(strings.ToLower(thingName(name)))
	name = minusSign.ReplaceAllString(name, "$1−$2") // a minus sign, unlike a hyphen, is not punctuation
	words := strings.FieldsFunc(apostrophes.Replace(name), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Punct, unicode.Cf)
	})
	if len(words) == 0 {
		return name
	}
	return strings.Join(words, " ")
}

// hasWords reports whether every word of one key is in another.
func hasWords(key, part string) bool {
	words := strings.Fields(key)
	return part != "" && !slices.ContainsFunc(strings.Fields(part), func(word string) bool { return !slices.Contains(words, word) })
}

// nearestName returns the name that a misspelt one most likely meant, or "".
func nearestName(typed string, names []string) string {
	if typed = nameKey(typed); utf8.RuneCountInString(typed) > maxNameLength {
		return ""
	}
	nearest, fewest := "", max(2, len(typed)/3)+1
	for _, name := range names {
		key := nameKey(name)
		edits := levenshtein.ComputeDistance(typed, key)
		if hasWords(key, typed) || hasWords(typed, key) {
			edits = min(edits, 2)
		}
		if edits < fewest && edits < len(typed) {
			nearest, fewest = name, edits
		}
	}
	return nearest
}

// withArticle returns a thing's name as a sentence uses it: "the key", but "Ann's key".
func withArticle(name string) string {
	if possessive.MatchString(name) {
		return name
	}
	return "the " + name
}

// chooseLetter returns a letter that none of the items has. It prefers the initial of
// the name's last word, then its other initials, and then its other letters.
func chooseLetter(name string, items []item) string {
	words, choices := strings.Fields(norm.NFD.String(nameKey(name))), ""
	for _, word := range slices.Backward(words) {
		if word != "of" {
			choices += word[:1]
		}
	}
	// Unless it is an initial, a comes last, because it reads as a word in "take a key".
	choices += strings.ReplaceAll(strings.Join(words, ""), "a", "") + "bcdefghijklmnopqrstuvwxyza"
	for _, r := range choices {
		letter := string(r)
		if isLetter(letter) && !slices.ContainsFunc(items, func(it item) bool { return it.Letter == letter }) {
			return letter
		}
	}
	return ""
}

// writtenLetter matches a letter that an author has put after an item's name.
var writtenLetter = regexp.MustCompile(` ?\([A-Za-z]\)`)

// withLetter puts the item's letter into a sentence about it. The letter follows
// the item's name, or else the name's last word, or else the sentence.
func (it item) withLetter(sentence string) string {
	sentence = writtenLetter.ReplaceAllString(sentence, "")
	for _, name := range []string{it.Name, it.Name[strings.LastIndexByte(it.Name, ' ')+1:]} {
		if at := regexp.MustCompile(`(?i)\b(` + regexp.QuoteMeta(name) + `)([ .,;:!?]|$)`).FindStringSubmatchIndex(sentence); at != nil {
			return sentence[:at[3]] + " (" + it.Letter + ")" + sentence[at[3]:]
		}
	}
	return sentence + " (" + it.Letter + ")"
}
