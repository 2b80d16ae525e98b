package world

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"warren/games"
)

// A storyLine is one line of a story: a heading, a line with a keyword, prose, or a blank.
type storyLine struct {
	number int
	indent int
	text   string // without its indent
	depth  int    // how many # signs begin it
	// label is the words before a colon, in lower case. keyword is what they mean, if anything.
	label, keyword string
	value          string // what follows the # signs or the colon
}

// The keywords that are not directions.
const (
	titleKeyword   = "title"
	endingKeyword  = "ending"
	itemKeyword    = "item"
	lyingKeyword   = "lying"
	carriedKeyword = "carried"
	needsKeyword   = "needs"
	opensKeyword   = "opens"
	sceneryKeyword = "scenery"
)

// keywords maps each label to the keyword that it means. A direction may be
// written in any way that a player may type it.
var keywords = map[string]string{
	"north": "north", "n": "north", "up": "north",
	"east": "east", "e": "east", "right": "east",
	"south": "south", "s": "south", "down": "south",
	"west": "west", "w": "west", "left": "west",
	"title": titleKeyword, "ending": endingKeyword, "scenery": sceneryKeyword,
	"item": itemKeyword, "items": itemKeyword, "lying": lyingKeyword, "carried": carriedKeyword,
	"needs": needsKeyword, "need": needsKeyword, "opens": opensKeyword,
}

// The marks that may follow a place's name, in brackets.
const (
	startMark   = "start"
	deathMark   = "death"
	victoryMark = "victory"
)

var marks = map[string]string{
	"start": startMark,
	"death": deathMark, "dead": deathMark, "die": deathMark, "lose": deathMark,
	"victory": victoryMark, "win": victoryMark,
}

var (
	// labelled allows a bullet before the label, and Markdown's emphasis round it.
	labelled      = regexp.MustCompile(`^[-*•>_\x60\s]*(\pL[\pL -]{0,19}?)[*_\x60\s]*[:：][*_\x60\s]*(.*)$`)
	marked        = regexp.MustCompile(`^(.*?)\s*[(\[]([^()\[\]]*)[)\]][.!]?$`)
	markAfterDash = regexp.MustCompile(`[-–—:=,]\s*(\pL+)$`)
	divider       = regexp.MustCompile(`^[-=_*#]{3,}$`)
)

// splitStory classifies a story's lines. It leaves out comments and dividing lines.
func splitStory(texts []string) []storyLine {
	lines := make([]storyLine, 0, len(texts))
	for i, raw := range texts {
		raw = stripControls(raw)
		text := strings.TrimLeftFunc(raw, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		if strings.HasPrefix(text, "//") || divider.MatchString(text) {
			continue
		}
		l := storyLine{number: i + 1, indent: utf8.RuneCountInString(raw[:len(raw)-len(text)]), text: text}
		if l.depth = len(text) - len(strings.TrimLeft(text, "#")); l.depth > 0 {
			l.value = strings.TrimSpace(strings.Trim(text, "#"))
		} else if match := labelled.FindStringSubmatch(text); match != nil {
			l.label, l.value = strings.ToLower(match[1]), match[2]
			l.keyword = keywords[strings.TrimPrefix(strings.TrimPrefix(l.label, "go "), "to the ")]
		}
		lines = append(lines, l)
	}
	return lines
}

// cutMark splits a heading into a name and, in lower case, what is in brackets after it.
func cutMark(heading string) (name, mark string) {
	if match := marked.FindStringSubmatch(heading); match != nil {
		return match[1], strings.ToLower(strings.TrimSpace(match[2]))
	}
	return heading, ""
}

// directionIndex returns the position in games.Directions of the direction with a
// name, or -1.
func directionIndex(name string) int {
	directions := games.Directions()
	return slices.IndexFunc(directions[:], func(d games.Direction) bool { return d.Name() == name })
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func startsInLowerCase(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// stopsMidSentence reports whether a line's sentence seems to go on in the next line.
func stopsMidSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last) || unicode.IsDigit(last) || strings.ContainsRune(",;:", last)
}
