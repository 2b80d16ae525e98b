package world

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"warren/games"
	"warren/internal/text/decode"
)

// A story is a parsed story file. It refers to places and items by name, until
// [story.build] turns it into a graph.
type story struct {
	diagnostics
	title           string
	opening, ending passage
	places          []*storyPlace
	items           []*storyItem
	placesByKey     map[string]int // by the [nameKey] of each place's name
	lines           []storyLine
}

type storyPlace struct {
	name        string
	line        int
	kind        kind
	isStart     bool
	description passage
	exits       [4]reference // in the order of games.Directions
	needs       reference
	// refusal and opens are shown to a player without and with the needed item.
	refusal, opens passage
	scenery        []*storyScenery
}

// A reference is the name of a place or an item, as a line gives it. Its line is 0
// if the story has no such line.
type reference struct {
	name string
	line int
}

type storyItem struct {
	reference
	key                    string // the name's [nameKey]
	place, points          int
	detail, lying, carried passage
}

type storyScenery struct {
	names  []string
	line   int
	detail passage
}

// A passage is text that may run over several lines. An empty line ends a paragraph.
type passage struct {
	line   int // where it begins, or 0 if the story does not have it
	lines  []string
	length int // in characters
}

// maxPassageLength limits what one step of a story can print.
const maxPassageLength = 4000

func (p *passage) add(text string) {
	p.length += utf8.RuneCountInString(text)
	if text != "" || len(p.lines) > 0 && p.lines[len(p.lines)-1] != "" {
		p.lines = append(p.lines, text)
	}
}

func (p *passage) paragraphs() string { return strings.TrimSpace(strings.Join(p.lines, "\n")) }

// oneLine joins the lines, so that a screen can wrap them to its own width.
func (p *passage) oneLine() string { return strings.Join(strings.Fields(p.paragraphs()), " ") }

// IsStory reports whether a file's contents are meant as a story, even if they
// have mistakes.
func IsStory(f games.File) bool {
	texts, err := decode.Lines(f)
	if err != nil {
		return false
	}
	headings, labels := 0, 0
	for _, l := range splitStory(texts) {
		switch {
		case l.depth > 0 && hasLetter(l.value):
			headings++
			if _, mark := cutMark(l.value); marks[mark] != "" {
				return true
			}
		case l.keyword != "" && hasLetter(l.value):
			labels++
		}
	}
	return labels >= 2 || labels == 1 && headings > 0
}

// ParseStory reads a story, which is a graph world in one file with named places and
// items. It returns warnings about possible mistakes. The error is a [games.Problem].
func ParseStory(f games.File) (*Level, []games.Problem, error) {
	texts, err := decode.Lines(f)
	if err != nil {
		return nil, nil, err
	}
	s := &story{diagnostics: diagnostics{name: f.Name}, placesByKey: map[string]int{}, lines: splitStory(texts)}
	if err := s.read(); err != nil {
		return nil, nil, err
	}
	level, err := s.build()
	if err != nil {
		return nil, nil, err
	}
	if err := s.prove(level); err != nil {
		return nil, nil, err
	}
	level.notes = append(s.describe(level), level.notes...)
	return level, s.firstWarnings(), nil
}

// firstWarnings returns the warnings in the order of their lines. One mistake can
// cause thousands, so it leaves out all but the first few.
func (s *story) firstWarnings() []games.Problem {
	const most = 20
	slices.SortStableFunc(s.warnings, func(a, b games.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(s.warnings) <= most {
		return s.warnings
	}
	return append(s.warnings[:most:most], s.problem(s.warnings[most].Line, "the warnings from here on are not shown; there are %d in all", len(s.warnings)))
}
