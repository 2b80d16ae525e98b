package styled

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// verseWidth is the longest line whose break is kept for a [Flowing] client. Longer lines were
// broken only to fit a terminal.
const verseWidth = 40

// Prose lays out paragraphs that are separated by blank lines. A paragraph keeps
// its own line breaks if all its lines fit the width, and is rewrapped otherwise.
// A width of 0 means no limit.
func Prose(role Role, text string, width int) []Line {
	fitting := width
	if width == Flowing {
		fitting = verseWidth
	}
	rows := make([]string, 0, 16)
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if len(rows) > 0 {
			rows = append(rows, paragraphBreak)
		}
		first := len(rows)
		for row := range strings.SplitSeq(paragraph, "\n") {
			rows = append(rows, row)
		}
		if width > 0 && slices.ContainsFunc(rows[first:], func(row string) bool { return Width(row) > fitting }) {
			flowed := strings.Join(strings.Fields(Clean(paragraph)), " ")
			rows = append(rows[:first], breakAtSpaces(flowed, width)...)
		}
	}
	lines, spans := make([]Line, len(rows)), make(Line, len(rows))
	for i, row := range rows {
		if row != paragraphBreak {
			spans[i] = Span{role, row}
			lines[i] = spans[i : i+1 : i+1]
		}
	}
	return lines
}

// paragraphBreak stands for the blank line between two paragraphs. No row of text holds a line break.
const paragraphBreak = "\n"

// Wrap breaks lines that are wider than width at their spaces. A row of a [Table]
// wraps within its last column, if that starts in the left half. Any other wrapped
// line takes the role of its last span. A width of 0 means no limit. If every line fits, the result is not a copy.
func Wrap(lines []Line, width int) []Line {
	tooWide := func(l Line) bool { return width > 0 && l.Width() > width && l[0].Role < Data }
	if !slices.ContainsFunc(lines, tooWide) {
		return slices.Clip(lines)
	}
	var wrapped []Line
	for _, l := range lines {
		if !tooWide(l) {
			wrapped = append(wrapped, l)
			continue
		}
		l = WithoutMarks(l)
		lead, last := l[:len(l)-1], l[len(l)-1]
		indent := lead.Width()
		if indent > width/2 || !strings.HasSuffix(lead.String(), "  ") {
			lead, last.Text, indent = nil, l.String(), 0
		}
		for _, row := range breakAtSpaces(Clean(last.Text), width-indent) {
			wrapped = append(wrapped, append(slices.Clip(lead), Span{last.Role, row}))
			if indent > 0 {
				lead = Text(Normal, strings.Repeat(" ", indent))
			}
		}
	}
	return wrapped
}

// breakAtSpaces wraps text into rows, and splits a word only if it is wider than a
// row. ansi.Wrap is not suitable: it breaks "--json" apart, and lets hyphens run
// past the width.
func breakAtSpaces(text string, width int) []string {
	var rows []string
	var row strings.Builder
	used := 0
	for word := range strings.SplitAfterSeq(text, " ") {
		bare := strings.TrimSuffix(word, " ")
		if bare != "" && used+Width(bare) > width {
			if full := strings.TrimRight(row.String(), " "); full != "" {
				rows = append(rows, full)
			}
			pieces := strings.Split(ansi.Hardwrap(bare, width, true), "\n")
			last := len(pieces) - 1
			rows, word, used = append(rows, pieces[:last]...), pieces[last]+" ", 0
			row.Reset()
		}
		row.WriteString(word)
		used += Width(word)
	}
	return append(rows, strings.TrimRight(row.String(), " "))
}

// Table aligns rows in columns, two spaces apart. Each span of a row is one
// column.
func Table(rows []Line) []Line { return slices.Clip(new(Sheet).Table(rows)) }

// Shorten cleans text and truncates it to width. Truncated text ends with "...".
func Shorten(text string, width int) string {
	if len(text) <= width && isPrintableASCII(text) {
		return text
	}
	return ansi.Truncate(Clean(text), width, "...")
}

// List formats items as a list in a sentence, such as "a, b or c".
func List[S ~string](items []S, conjunction string) string {
	var list strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			list.WriteString(" " + conjunction + " ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(string(item))
	}
	return list.String()
}
