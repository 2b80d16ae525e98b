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

// The roles of text. Browsers know them by number.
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
	// Data is for programs and for drawings. A line that begins with it, or
	// with a role below, is never wrapped.
	Data
	// Cells is a row of a board, in which each character has its [CellRole]. In
	// WideCells each cell is two characters, and the first decides.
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

// Size is a window's extent in character cells.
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

// Width counts the cells that the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += Width(span.Text)
	}
	return width
}

// String gives the line's text, clean and without styles.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(Clean(span.Text))
	}
	return text.String()
}

// Width counts the cells that text takes once it is clean.
func Width(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(Clean(text))
}

// Clean makes one line of text safe to show: nothing is left that could move
// the cursor, start an escape sequence or reorder what follows.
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
