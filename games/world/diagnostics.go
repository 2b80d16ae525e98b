package world

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"warren/games"
)

// diagnostics collects the warnings and notes about one file, for its author.
type diagnostics struct {
	name     string
	warnings []games.Problem
	ignored  string // a note that quotes the first ignored line, if any
}

func (d *diagnostics) problem(line int, format string, args ...any) games.Problem {
	return games.Problem{File: d.name, Line: line, Cause: fmt.Sprintf(format, args...)}
}

func (d *diagnostics) warn(line int, format string, args ...any) {
	d.warnings = append(d.warnings, d.problem(line, format, args...))
}

func (d *diagnostics) ignore(line int, text string) {
	if d.ignored == "" {
		d.ignored = fmt.Sprintf("first ignored line: %s:%d: %s", d.name, line, stripControls(text))
	}
}

// controlSequence matches a whole escape sequence, such as a colour code. Removing
// only the escape character would leave the rest of it in the text.
var controlSequence = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// stripControls removes escape sequences, control characters and trailing space
// from a line. A tab becomes a space, so that it still separates words.
func stripControls(line string) string {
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
