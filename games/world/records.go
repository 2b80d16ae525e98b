package world

import (
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/decode"
)

// A record is a line of a nodes or items file that holds something.
type record struct {
	line   int
	text   string
	fields []string // without any comment
}

// A counted file gives a count, then records.
type counted struct {
	source
	count, countLine int
	records          []record // those after the count
}

// readCounted reads a file that lists at most limit things.
func readCounted(f games.File, things string, limit int) (*counted, error) {
	lines, err := decode.Lines(f)
	if err != nil {
		return nil, err
	}
	c := &counted{source: source{name: f.Name}}
	for i, line := range lines {
		line = strings.TrimSpace(printable(line))
		fields := strings.FieldsFunc(line, isSeparator)
		if comment := slices.IndexFunc(fields, opensComment); comment >= 0 {
			fields = fields[:comment]
		}
		if len(fields) > 0 {
			c.records = append(c.records, record{i + 1, line, fields})
		}
	}
	at := slices.IndexFunc(c.records, func(r record) bool { return len(r.fields) == 1 && numeric.MatchString(r.fields[0]) })
	if at < 0 {
		return nil, c.problem(1, "the file must start with the count of its %s, alone on a line", things)
	}
	if at > 0 {
		c.ignore(c.records[0].line, c.records[0].text)
	}
	count := c.records[at]
	c.countLine, c.records = count.line, c.records[at+1:]
	c.count, err = c.number(count, 0, "the count of "+things, 0, limit)
	return c, err
}

func opensComment(field string) bool {
	return strings.HasPrefix(field, "#") || strings.HasPrefix(field, "//")
}

// number reads a field, which problems call what.
func (s *source) number(r record, field int, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.Replace(r.fields[field], "−", "-", 1))
	if err != nil || n < least || n > most {
		return 0, s.problem(r.line, "%s must be a whole number from %d to %d, not %.20q", what, least, most, r.fields[field])
	}
	return n, nil
}

// letter reads an item's letter, in either case.
func (s *source) letter(r record, field int) (string, error) {
	letter := strings.ToLower(r.fields[field])
	if !isLetter(letter) {
		return "", s.problem(r.line, "an item is named by one letter from a to z, not %.20q", r.fields[field])
	}
	return letter, nil
}

// skipRest ignores the records past the count, warning if the first is of the
// sort that was counted.
func (c *counted) skipRest(rest []record) {
	if len(rest) == 0 {
		return
	}
	c.ignore(rest[0].line, rest[0].text)
	if rest[0].startsEntry() {
		c.warn(rest[0].line, "this line and those after it are ignored, since the count on line %d is %d", c.countLine, c.count)
	}
}

// startsEntry reports whether a record opens with a letter and a number, as
// both a node and an item do.
func (r record) startsEntry() bool {
	return len(r.fields) >= 3 && len(r.fields[0]) == 1 && numeric.MatchString(r.fields[1]) && numeric.MatchString(r.fields[2])
}
