package world

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"warren/games"
)

// A source gathers what there is to tell an author about one file.
type source struct {
	name     string
	warnings []games.Problem
	ignored  string // a note on the first line to be ignored
}

func (s *source) problem(line int, format string, args ...any) games.Problem {
	return games.Problem{File: s.name, Line: line, Cause: fmt.Sprintf(format, args...)}
}

func (s *source) warn(line int, format string, args ...any) {
	s.warnings = append(s.warnings, s.problem(line, format, args...))
}

func (s *source) ignore(line int, text string) {
	if s.ignored == "" {
		s.ignored = fmt.Sprintf("first ignored line: %s:%d: %s", s.name, line, printable(text))
	}
}

// controlSequence matches colour codes and their like, whose tails would
// otherwise be left in the text.
var controlSequence = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// printable drops what could steer a terminal. A tab still parts its words.
func printable(line string) string {
	line = strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, controlSequence.ReplaceAllString(line, ""))
	return strings.TrimRightFunc(line, unicode.IsSpace)
}
