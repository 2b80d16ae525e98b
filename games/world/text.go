package world

import (
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/decode"
)

// A text is a parsed _text.txt file, which holds a world's descriptions.
type text struct {
	diagnostics
	descriptions []string
}

func readText(f games.File) (*text, error) {
	lines, err := decode.Lines(f)
	if err != nil {
		return nil, err
	}
	for i, line := range lines {
		lines[i] = stripControls(line)
	}
	t := &text{diagnostics: diagnostics{name: f.Name}}
	count, countLine, err := t.readCount(lines)
	if err != nil {
		return nil, err
	}
	next := skipBlank(lines, countLine)
	for len(t.descriptions) < count {
		if next == len(lines) {
			return nil, t.problem(countLine, "the count is %d, but the descriptions after it number %d; is a blank line missing between two?", count, len(t.descriptions))
		}
		end := next
		for end < len(lines) && lines[end] != "" {
			end++
		}
		t.descriptions = append(t.descriptions, strings.Join(lines[next:end], "\n"))
		next = skipBlank(lines, end)
	}
	if next < len(lines) {
		t.ignore(next+1, lines[next])
	}
	return t, nil
}

// readCount returns the count of descriptions and its line number. The count is the
// first line that holds only a number. Any text above it gets a warning, because if
// the author forgot the count, that text is descriptions and not a title.
func (t *text) readCount(lines []string) (count, line int, err error) {
	first := skipBlank(lines, 0)
	at := slices.IndexFunc(lines, func(line string) bool { return isDigits(strings.TrimFunc(line, isSeparator)) })
	if at < 0 {
		return 0, 0, t.problem(1, "the file must start with the count of its descriptions, alone on a line")
	}
	digits := strings.TrimFunc(lines[at], isSeparator)
	if count, err = strconv.Atoi(digits); err != nil {
		return 0, 0, t.problem(at+1, "the count %.20s is too large", digits)
	}
	if first < at {
		t.warn(first+1, "everything above the count on line %d is skipped as a title", at+1)
	}
	return count, at + 1, nil
}

func skipBlank(lines []string, from int) int {
	for from < len(lines) && lines[from] == "" {
		from++
	}
	return from
}
