package world

import (
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/decode"
)

// A record is a line of a nodes or items file that is not blank or only a comment.
type record struct {
	line   int
	text   string
	fields []string // without any comment
}

// A countedFile is a nodes or items file: a count on a line of its own, then records.
type countedFile struct {
	diagnostics
	count, countLine int
	records          []record // those after the count
}

// readCounted reads a file whose count may be at most limit. things is a plural
// noun for error messages, such as "nodes".
func readCounted(f games.File, things string, limit int) (*countedFile, error) {
	lines, err := decode.Lines(f)
	if err != nil {
		return nil, err
	}
	c := &countedFile{diagnostics: diagnostics{name: f.Name}}
	for i, line := range lines {
		line = strings.TrimSpace(stripControls(line))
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

// number reads a field that holds a number from least to most. what names the field
// in an error message.
func (d *diagnostics) number(r record, field int, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.Replace(r.fields[field], "−", "-", 1))
	if err != nil || n < least || n > most {
		return 0, d.problem(r.line, "%s must be a whole number from %d to %d, not %.20q", what, least, most, r.fields[field])
	}
	return n, nil
}

// letter reads an item's letter, in either case.
func (d *diagnostics) letter(r record, field int) (string, error) {
	letter := strings.ToLower(r.fields[field])
	if !isLetter(letter) {
		return "", d.problem(r.line, "an item is named by one letter from a to z, not %.20q", r.fields[field])
	}
	return letter, nil
}

// skipRest ignores the records beyond the count. It warns if the first of them looks
// like another node or item.
func (c *countedFile) skipRest(rest []record) {
	if len(rest) == 0 {
		return
	}
	c.ignore(rest[0].line, rest[0].text)
	if rest[0].looksLikeEntry() {
		c.warn(rest[0].line, "this line and those after it are ignored, since the count on line %d is %d", c.countLine, c.count)
	}
}

// looksLikeEntry reports whether a record starts with one character and two numbers,
// as both a node and an item do.
func (r record) looksLikeEntry() bool {
	return len(r.fields) >= 3 && len(r.fields[0]) == 1 && numeric.MatchString(r.fields[1]) && numeric.MatchString(r.fields[2])
}
