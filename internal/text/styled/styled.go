// Package styled is text with roles, such as title or warning, and the functions
// that measure it and lay it out. It writes no escape sequences: a terminal or a
// browser decides how each role looks.
package styled

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// A Role says what a piece of text is. The display decides how that looks.
type Role uint8

// The roles of text. Browsers receive them as numbers, so the order must not
// change.
const (
	Normal Role = iota
	Title
	Quiet
	Key // something to type
	Good
	Warning
	Hint
	Wall
	Player
	Trail
	Goal
	Rival
	// Data is for output that programs read, and for drawings. A line that begins
	// with Data, Cells or WideCells is never wrapped.
	Data
	// Cells is a row of a board, in which each character is shown in its
	// [CellRole]. WideCells is the same with two characters for each cell, of
	// which the first decides the role.
	Cells
	WideCells
)

// A Span is text in one role.
type Span struct {
	Role Role
	Text string
}

// A Line is one line of styled text. The nil Line is blank.
type Line []Span

// Size is a width and a height, in character cells.
type Size struct {
	Width, Height int
}

// Text returns a line in one role.
func Text(role Role, text string) Line {
	return Line{{role, text}}
}

// Textf returns a formatted line in one role.
func Textf(role Role, format string, args ...any) Line {
	return Text(role, fmt.Sprintf(format, args...))
}

// And returns the line with more text at its end. Like append, it may reuse l.
func (l Line) And(role Role, text string) Line {
	return append(l, Span{role, text})
}

// Width returns the number of terminal cells that the line occupies.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		if !span.isMark() {
			width += Width(span.Text)
		}
	}
	return width
}

// String returns the line's text, without styles or control characters.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		if !span.isMark() {
			text.WriteString(Clean(span.Text))
		}
	}
	return text.String()
}

// Width returns the number of terminal cells that text occupies after [Clean].
func Width(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(Clean(text))
}

// Clean makes one line of text safe to show. It turns tabs and newlines into
// spaces, and removes every other character that could move the cursor, start an
// escape sequence or reorder the text.
func Clean(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case IsControl(r):
			return -1
		}
		return r
	}, text)
}

// IsControl reports whether a character can move the cursor, start an escape
// sequence or change the direction of text.
func IsControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == '\ufeff'
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
