package world

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var (
	// firstWord splits a line at the end of its first word, where a colon may be missing.
	firstWord = regexp.MustCompile(`^[-*•\s]*(?:[Gg]o )?(\pL+)[\s;=>→,.–—-]+(.+)$`)
	// otherDirection matches the labels of ways that a story cannot have.
	otherDirection = regexp.MustCompile(`^((north|south)[ -]?(east|west)|[ns][ew]|u|d|in|out|back|forwards?|upstairs|downstairs)$`)
	// likelyGuesses are labels that an author may expect to be keywords.
	likelyGuesses = []string{
		"death", "desc", "description", "door", "examine", "exit", "exits", "key", "lock", "locked", "look",
		"name", "object", "place", "points", "require", "requires", "room", "start", "thing", "victory", "win",
	}
)

const keywordList = "north, east, south, west, item, lying, carried, needs, opens, scenery and ending"

// checkProse looks for lines that were read as prose, but were meant as something
// else. It returns an error if that is certain, and otherwise warns.
func (s *story) checkProse(lines []storyLine) error {
	midSentence := false
	for _, l := range lines {
		isProse := l.text != "" && !isHeading(l) && l.keyword == ""
		if isProse {
			if err := s.checkForExit(l, midSentence); err != nil {
				return err
			}
			s.warnOfKeyword(l, midSentence)
		}
		midSentence = !isHeading(l) && directionIndex(l.keyword) < 0 && stopsMidSentence(l.text)
	}
	return nil
}

// checkForExit returns an error if a line of prose is an exit with a mistake in it.
func (s *story) checkForExit(l storyLine, midSentence bool) error {
	if _, toPlace := s.findPlace(l.value); toPlace && l.label != "" {
		if meant := misspeltKeyword(l.label); otherDirection.MatchString(l.label) || directionIndex(meant) >= 0 {
			return s.problem(l.number, "%q is not a direction; an exit must go north, east, south or west", l.label)
		}
	}
	match := firstWord.FindStringSubmatch(l.text)
	if match == nil || midSentence && strings.HasSuffix(l.text, ".") {
		return nil
	}
	if direction := keywords[strings.ToLower(match[1])]; directionIndex(direction) >= 0 {
		if to, found := s.findPlace(match[2]); found {
			return s.problem(l.number, `an exit needs a colon, as in "%s: %s"; if this line is description, reword it`, direction, s.places[to].name)
		}
	}
	return nil
}

// warnOfKeyword warns if a line of prose begins as if it had a keyword.
func (s *story) warnOfKeyword(l storyLine, midSentence bool) {
	const shown = "this line is shown to the player as it is"
	if match := firstWord.FindStringSubmatch(l.text); match != nil && (!midSentence || strings.Contains(l.text, ":")) {
		if k := keywords[strings.ToLower(match[1])]; k == itemKeyword || k == needsKeyword || k == sceneryKeyword {
			s.warn(l.number, "%s, because no colon follows %q", shown, match[1])
			return
		}
	}
	if l.label == "" {
		return
	}
	_, namesPlace := s.findPlace(l.value)
	inLowerCase := startsInLowerCase(l.text) && !strings.Contains(l.label, " ")
	switch meant := misspeltKeyword(l.label); {
	case midSentence && strings.HasSuffix(l.text, ".") && meant == "":
	case meant != "":
		s.warn(l.number, "%s; did you mean %q?", shown, meant+":")
	case namesPlace || otherDirection.MatchString(l.label) || slices.Contains(likelyGuesses, l.label) || inLowerCase && !midSentence:
		s.warn(l.number, "%s, because %q is not a keyword; those are %s", shown, l.label, keywordList)
	}
}

// misspeltKeyword returns the keyword that a label is one slip away from, or "".
func misspeltKeyword(label string) string {
	sorted := func(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
	for _, keyword := range []string{"north", "east", "south", "west", itemKeyword, needsKeyword, sceneryKeyword, opensKeyword, lyingKeyword, carriedKeyword, endingKeyword} {
		// A word with another initial, such as "last" or "mouth", is seldom a slip.
		if label[0] == keyword[0] && (levenshtein.ComputeDistance(label, keyword) == 1 || slices.Equal(sorted(label), sorted(keyword))) {
			return keyword
		}
	}
	return ""
}
