package world

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// read sorts the story's lines into its title, places and items.
func (s *story) read() error {
	if !slices.ContainsFunc(s.lines, isHeading) {
		return s.problem(1, `the story has no places; begin each one with # and its name, as in "# Lawn"`)
	}
	lines, err := s.readTitle(s.lines[slices.IndexFunc(s.lines, func(l storyLine) bool { return l.text != "" }):])
	for i := 0; i < len(lines) && err == nil; i++ {
		var text *passage
		switch l := lines[i]; {
		case isHeading(l):
			err = s.readHeading(l)
		case l.keyword == "":
			if text = &s.opening; len(s.places) > 0 {
				text = &s.place().description
			}
			text.add(l.text)
		default:
			if text, err = s.readKeyword(l); text != nil {
				i += s.readContinuation(text, l, lines[i+1:])
			}
		}
		if text != nil && text.length > maxPassageLength {
			return s.problem(lines[i].number, "this text is too long; a description, or any other one text, may have at most %d characters", maxPassageLength)
		}
	}
	if err != nil {
		return err
	}
	return s.checkProse(lines)
}

func isHeading(l storyLine) bool { return l.depth > 0 }

// place returns the place that is being read.
func (s *story) place() *storyPlace { return s.places[len(s.places)-1] }

// readTitle reads the first line if it is a title, and returns the lines that are left.
func (s *story) readTitle(lines []storyLine) ([]storyLine, error) {
	first, rest := lines[0], lines[1:]
	switch {
	case first.keyword == titleKeyword, isHeading(first) && headsTheRest(first, rest):
		s.title = first.value
	case isHeading(first) || first.keyword != "":
		return lines, nil
	default:
		s.title = first.text
	}
	s.title = strings.Join(strings.Fields(s.title), " ")
	if utf8.RuneCountInString(s.title) > maxTitleLength {
		return nil, s.problem(first.number, "the first line is the story's title, which may have at most %d characters; put a short title above this line", maxTitleLength)
	}
	if len(rest) > 0 && rest[0].keyword == "" && stopsMidSentence(s.title) && startsInLowerCase(rest[0].text) {
		s.warn(first.number, "this line is read as the title, but seems to go on in the next; put a title and a blank line above it")
	}
	return rest, nil
}

// headsTheRest reports whether a heading is a title in the manner of Markdown: it has
// fewer # signs than all the others, and no exits.
func headsTheRest(first storyLine, rest []storyLine) bool {
	next := slices.IndexFunc(rest, isHeading)
	return next >= 0 &&
		!slices.ContainsFunc(rest[:next], func(l storyLine) bool { return directionIndex(l.keyword) >= 0 }) &&
		!slices.ContainsFunc(rest, func(l storyLine) bool { return isHeading(l) && l.depth <= first.depth })
}

// readContinuation adds to a keyword's text the indented lines that follow it, and
// returns how many there were.
func (s *story) readContinuation(text *passage, head storyLine, rest []storyLine) int {
	last := head
	for n, l := range rest {
		switch {
		case l.text == "" || isHeading(l) || l.keyword != "":
			return n
		case l.indent <= head.indent:
			if strings.HasSuffix(last.text, ":") || len(text.lines) > 0 && stopsMidSentence(last.text) && startsInLowerCase(l.text) {
				s.warn(l.number, "this line is not read as part of the %s: line above; if it belongs to that, begin it with two spaces", head.keyword)
			}
			return n
		}
		text.add(l.text)
		last = l
	}
	return len(rest)
}

func (s *story) readHeading(l storyLine) error {
	name, mark := cutMark(l.value)
	name = tidyName(name)
	key := nameKey(name)
	twin, taken := s.placesByKey[key]
	_, secondMark := cutMark(name)
	switch {
	case name == "":
		return s.problem(l.number, `a place needs a name after its #, as in "# Lawn"`)
	case utf8.RuneCountInString(name) > maxNameLength:
		return s.problem(l.number, "a place's name may have at most %d characters; put its description on the next line, and begin a comment with //", maxNameLength)
	case mark != "" && marks[mark] == "":
		return s.problem(l.number, "the brackets after a place's name must hold victory, death or start, not %.20q", mark)
	case secondMark != "":
		return s.problem(l.number, "a place may have only one word in brackets: victory, death or start")
	case taken:
		return s.problem(l.number, "there is already a place called %s, on line %d; give this one another name", s.places[twin].name, s.places[twin].line)
	case len(s.places) == maxNodes:
		return s.problem(l.number, "a story may have at most %d places", maxNodes)
	}
	if match := markAfterDash.FindStringSubmatch(name); match != nil && mark == "" && marks[strings.ToLower(match[1])] != "" {
		s.warn(l.number, "%s is read as part of the place's name; to mark the place, put it in brackets", match[1])
	}
	p := &storyPlace{name: name, line: l.number}
	switch marks[mark] {
	case startMark:
		p.isStart = true
	case deathMark:
		p.kind = death
	case victoryMark:
		p.kind = victory
	}
	s.placesByKey[key], s.places = len(s.places), append(s.places, p)
	return nil
}

// readKeyword reads a line that begins with a keyword. It returns the text that
// indented lines below it would continue, or nil if it has none.
func (s *story) readKeyword(l storyLine) (*passage, error) {
	switch inPlace := len(s.places) > 0; {
	case l.keyword == titleKeyword:
		return nil, s.problem(l.number, "the title must be the story's first line")
	case l.keyword == endingKeyword && inPlace:
		return nil, s.problem(l.number, "ending: is shown after every victory and death, so it goes above the first place; the words for one ending are that place's description")
	case l.keyword == endingKeyword:
		return s.readOnce(&s.ending, l, "the story")
	case !inPlace:
		return nil, s.problem(l.number, `%s: belongs to a place, but no place has begun; put a line such as "# Lawn" above it`, l.label)
	}
	switch l.keyword {
	case itemKeyword:
		return s.readItem(l)
	case lyingKeyword, carriedKeyword:
		return s.readItemSentence(l)
	case needsKeyword:
		return s.readNeeds(l)
	case opensKeyword:
		return s.readOnce(&s.place().opens, l, s.place().name)
	case sceneryKeyword:
		return s.readScenery(l)
	}
	return nil, s.readExit(l)
}

// readOnce reads the text of a keyword that its owner may have only once.
func (s *story) readOnce(text *passage, l storyLine, owner string) (*passage, error) {
	if text.line > 0 {
		return nil, s.problem(l.number, "%s already has its %s: line, on line %d", owner, l.keyword, text.line)
	}
	text.line = l.number
	text.add(l.value)
	return text, nil
}

func (s *story) readExit(l storyLine) error {
	exit := &s.place().exits[directionIndex(l.keyword)]
	name := tidyName(l.value)
	switch {
	case name == "":
		return s.problem(l.number, "%s: needs the name of a place after it; leave the line out if there is no way %s", l.label, l.keyword)
	case exit.line > 0:
		return s.problem(l.number, "%s already has a way %s, on line %d (up counts as north, and down as south); if a new place begins between them, its name needs a # before it", s.place().name, l.keyword, exit.line)
	}
	*exit = reference{name, l.number}
	return nil
}

// cutText splits what follows a keyword into a name and the text after the next colon.
func cutText(value string) (name, text string) {
	name, text, _ = strings.Cut(strings.Replace(value, "：", ":", 1), ":")
	return strings.TrimSpace(name), strings.TrimSpace(text)
}

var (
	pointsAfterName = regexp.MustCompile(`(?i)^(.*?)(?:[\s,;(]+(?:- )?(?:worth )?([-+−]?\d+) ?(?:points?|pts?)\)?|,\s*([-+−]?\d+))\.?$`)
	pointsInText    = regexp.MustCompile(`(?i)\d ?(points?|pts?)\b`)
	notInName       = regexp.MustCompile(`(?i)[,;!?()]|\pL{4}\. | [-–—] | (points|pts)\b|\d ?point\b`)
)

func (s *story) readItem(l storyLine) (*passage, error) {
	name, detail := cutText(l.value)
	it := &storyItem{place: len(s.places) - 1}
	if match := pointsAfterName.FindStringSubmatch(name); match != nil {
		var err error
		name = match[1]
		if it.points, err = strconv.Atoi(strings.Replace(match[2]+match[3], "−", "-", 1)); err != nil || it.points < -maxPoints || it.points > maxPoints {
			return nil, s.problem(l.number, "an item's points must be a whole number from %d to %d", -maxPoints, maxPoints)
		}
	} else if pointsInText.MatchString(detail) {
		s.warn(l.number, `this item is worth no points; they go before the second colon, as in "item: rusty key, 5 points: It is heavy."`)
	}
	it.reference, it.key = reference{thingName(name), l.number}, nameKey(thingName(name))
	twin := slices.IndexFunc(s.items, func(other *storyItem) bool { return other.key == it.key })
	switch {
	case it.name == "" || notInName.MatchString(it.name) || utf8.RuneCountInString(it.name) > maxNameLength:
		return nil, s.problem(l.number, `%.50q is not an item's name; write one item on each line, with a name of up to %d characters, as in "item: rusty key, 5 points: It is heavy."`, it.name, maxNameLength)
	case twin >= 0:
		return nil, s.problem(l.number, "there is already an item called %q, on line %d; give this one another name", s.items[twin].name, s.items[twin].line)
	case len(s.items) == maxItems:
		return nil, s.problem(l.number, "a story may have at most %d items, one for each letter; make some of them scenery", maxItems)
	}
	s.items = append(s.items, it)
	it.detail.add(detail)
	return &it.detail, nil
}

// readItemSentence reads how the latest item looks where it lies, or when it is carried.
func (s *story) readItemSentence(l storyLine) (*passage, error) {
	if len(s.items) == 0 || s.items[len(s.items)-1].place != len(s.places)-1 {
		return nil, s.problem(l.number, "%s: describes an item, so it goes below an item: line in the same place", l.keyword)
	}
	it := s.items[len(s.items)-1]
	if l.keyword == lyingKeyword {
		return s.readOnce(&it.lying, l, withArticle(it.name))
	}
	return s.readOnce(&it.carried, l, withArticle(it.name))
}

func (s *story) readNeeds(l storyLine) (*passage, error) {
	p := s.place()
	name, refusal := cutText(l.value)
	switch name = thingName(name); {
	case name == "":
		return nil, s.problem(l.number, `needs: must name an item, as in "needs: rusty key: The door is locked."`)
	case p.needs.line > 0:
		return nil, s.problem(l.number, "%s already needs an item, on line %d; a place can need only one, so put two locked places in a row", p.name, p.needs.line)
	}
	p.needs = reference{name, l.number}
	p.refusal.add(refusal)
	return &p.refusal, nil
}

func (s *story) readScenery(l storyLine) (*passage, error) {
	const most = 100 // names in one place, since every view of it lists them
	names, detail := cutText(l.value)
	thing, p := &storyScenery{line: l.number}, s.place()
	known := map[string]int{}
	for _, other := range p.scenery {
		for _, name := range other.names {
			known[nameKey(name)] = other.line
		}
	}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || r == '/' }) {
		switch name = thingName(name); {
		case name == "":
		case utf8.RuneCountInString(name) > maxNameLength:
			return nil, s.problem(l.number, sceneryCause)
		case known[nameKey(name)] > 0:
			return nil, s.problem(l.number, "%s already has scenery called %q, on line %d", p.name, name, known[nameKey(name)])
		case len(known) == most:
			return nil, s.problem(l.number, "the scenery of one place may have at most %d names", most)
		default:
			thing.names, known[nameKey(name)] = append(thing.names, name), l.number
		}
	}
	if len(thing.names) == 0 {
		return nil, s.problem(l.number, sceneryCause)
	}
	p.scenery = append(p.scenery, thing)
	thing.detail.add(detail)
	return &thing.detail, nil
}

const sceneryCause = `scenery needs its names, a colon and a description, as in "scenery: pond, water: It is very green."`
