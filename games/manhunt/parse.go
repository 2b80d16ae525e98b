package manhunt

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"warren/games"
	"warren/internal/text/decode"
)

const layout = "the investigator's X and Y, then the target's X and Y"

var (
	integer          = regexp.MustCompile(`^[+-]?[0-9]+$`)
	startsLikeNumber = regexp.MustCompile(`^[\s"(]*[+\-−]?\.?\pN`)
)

// A line is a line of the file that is not blank. It holds either integers or a note.
type line struct {
	number   int
	text     string
	integers []string
}

// scan returns a file's lines that are not blank, and the number of integers in them.
func scan(f games.File) (lines []line, integers int, err error) {
	texts, err := decode.Lines(f)
	if err != nil {
		return nil, 0, err
	}
	for i, text := range texts {
		if text = strings.TrimFunc(text, isSeparator); text != "" {
			l := line{i + 1, text, integersOf(text)}
			lines = append(lines, l)
			integers += len(l.integers)
		}
	}
	return lines, integers, nil
}

// integersOf returns the integers on a line, ignoring any comment. It returns nil
// if the line holds anything else.
func integersOf(text string) []string {
	text, _, _ = strings.Cut(text, " #")
	text, _, _ = strings.Cut(text, "\t#")
	text, _, _ = strings.Cut(text, "//")
	fields := strings.FieldsFunc(text, isSeparator)
	for _, field := range fields {
		if !integer.MatchString(field) {
			return nil
		}
	}
	return fields
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r)
}

// Parse reads a manhunt file, and returns warnings about possible mistakes. The
// error is a [games.Problem].
func Parse(f games.File) (*Level, []games.Problem, error) {
	lines, integers, err := scan(f)
	if err != nil {
		return nil, nil, err
	}
	var (
		values   []int
		warnings []games.Problem
		last     = 1 // the line of the latest value
	)
	for _, l := range lines {
		betweenValues := len(values) > 0 && len(values) < integers
		switch {
		case len(l.integers) > 0:
			last = l.number
			if values, err = appendValues(values, l.integers); err != nil {
				return nil, nil, problem(f, l.number, "%v", err)
			}
		case startsLikeNumber.MatchString(l.text) && (betweenValues || integers < len(coordinateNames)):
			return nil, nil, problem(f, l.number, "%.40q is not a whole number; write only digits, and start a note with #", l.text)
		case startsLikeNumber.MatchString(l.text), betweenValues:
			warnings = append(warnings, problem(f, l.number, "%.40q is skipped as a note; the numbers are read as %s", l.text, layout))
		}
	}
	if len(values) < len(coordinateNames) {
		return nil, nil, tooFewError(f, lines, last, len(values))
	}
	level, err := New(games.Point{Column: values[0], Row: values[1]}, games.Point{Column: values[2], Row: values[3]})
	if err != nil {
		return nil, nil, problem(f, last, "%v", err)
	}
	return level, warnings, nil
}

// tooFewError returns the error for a file with fewer than four numbers. It points
// at a note that contains a digit, which may be a mistyped number, or else at the
// line of the last number.
func tooFewError(f games.File, lines []line, last, count int) games.Problem {
	for _, l := range lines {
		if len(l.integers) == 0 && strings.ContainsFunc(l.text, unicode.IsDigit) {
			return problem(f, l.number, "%.40q is skipped as a note, which leaves %d of a manhunt's four numbers (%s)", l.text, count, layout)
		}
	}
	return problem(f, last, "%s is missing; a manhunt has four numbers (%s), and a maze needs a drawing", coordinateNames[count], layout)
}

func appendValues(values []int, integers []string) ([]int, error) {
	for _, text := range integers {
		if len(values) == len(coordinateNames) {
			return nil, fmt.Errorf("%.20s is a fifth number; a manhunt has only four (%s)", text, layout)
		}
		value, err := strconv.Atoi(text)
		if err != nil || value < 0 || value >= Side {
			return nil, outOfRange(len(values), text)
		}
		values = append(values, value)
	}
	return values, nil
}

func problem(f games.File, line int, format string, args ...any) games.Problem {
	return games.Problem{File: f.Name, Line: line, Cause: fmt.Sprintf(format, args...)}
}
