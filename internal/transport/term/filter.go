package term

import (
	"unicode/utf8"

	"warren/internal/text/styled"
)

// A key is a printable rune, an ASCII control code or one of those below.
type key rune

const (
	keyNone      key = 0
	keyInterrupt key = 'C' - '@'
	keyEOF       key = 'D' - '@'
	keyRedraw    key = 'L' - '@'
	keyEnter     key = '\r'
)

const (
	keyUp key = -1 - iota
	keyDown
	keyRight
	keyLeft
	keyHome
	keyEnd
	keyDelete
	keyRunaway // an escape sequence that does not end
)

const (
	escape      = 0x1b
	bell        = 0x07
	maxSequence = 256
)

// A filter turns bytes into keys. It drops the escape sequences that are no
// key, such as paste brackets and a terminal's replies. It never looks ahead
// or at a clock, so how the bytes were split into reads cannot matter.
type filter struct {
	state   filterState
	afterCR bool
	// length and number describe the escape sequence so far.
	length, number int
	partial        []byte // the start of a character
}

type filterState uint8

const (
	inText      filterState = iota
	afterEscape             // ESC
	inStray                 // ESC, then text with no letter yet
	inSequence              // ESC [ or ESC O, up to a final byte
	inString                // ESC ] and its kin, up to BEL or ESC \
	atStringEnd             // ESC within a string
)

// next reads the first key of a non-empty input, and returns what is left. The
// key is keyNone where the bytes read make none.
func (f *filter) next(input []byte) (key, []byte) {
	b := input[0]
	if len(f.partial) > 0 && utf8.RuneStart(b) {
		f.partial = f.partial[:0]
		return '?', input
	}
	afterCR := f.afterCR
	f.afterCR = b == '\r'

	switch {
	case b == '\n' && afterCR:
		return keyNone, input[1:]
	case b == '\r' || b == '\n':
		// These two end any sequence, so that a lone ESC swallows no line.
		f.state = inText
		return keyEnter, input[1:]
	case key(b) == keyInterrupt:
		f.state = inText
		return keyInterrupt, input[1:]
	case f.state == inText:
		return f.text(b), input[1:]
	}
	if f.length++; f.length > maxSequence {
		f.state = inText
		return keyRunaway, input[1:]
	}
	return f.escaped(b), input[1:]
}

func (f *filter) text(b byte) key {
	switch {
	case b == escape:
		f.state, f.length, f.number = afterEscape, 0, 0
		return keyNone
	case b == '\t':
		return ' '
	case b < utf8.RuneSelf:
		return key(b)
	}
	f.partial = append(f.partial, b)
	if !utf8.FullRune(f.partial) {
		return keyNone
	}
	r, _ := utf8.DecodeRune(f.partial)
	f.partial = f.partial[:0]
	switch {
	case r == utf8.RuneError:
		return '?'
	case styled.IsControl(r):
		return keyNone
	}
	return key(r)
}

func (f *filter) escaped(b byte) key {
	switch f.state {
	case inSequence:
		return f.sequence(b)
	case inString:
		switch b {
		case bell:
			f.state = inText
		case escape:
			f.state = atStringEnd
		}
		return keyNone
	case atStringEnd:
		if b == '\\' {
			f.state = inText
			return keyNone
		}
		f.state, f.number = afterEscape, 0
		return f.escaped(b)
	case afterEscape:
		switch b {
		case '[', 'O':
			f.state = inSequence
			return keyNone
		case ']', 'P', '^', '_':
			f.state = inString
			return keyNone
		}
	}
	// The Esc key was pressed alone, and what follows is typing.
	f.state = inStray
	if lower := b | ' '; lower >= 'a' && lower <= 'z' || b >= utf8.RuneSelf {
		f.state = inText
	}
	return f.text(b)
}

func (f *filter) sequence(b byte) key {
	switch {
	case b >= '0' && b <= '9':
		f.number = min(f.number*10+int(b-'0'), 1000)
		return keyNone
	case b >= ' ' && b < '@':
		return keyNone
	}
	f.state = inText
	switch {
	case b < ' ' || b > '~':
		return f.text(b)
	case b == '~':
		return numberedKeys[f.number]
	}
	return letteredKeys[b]
}

var (
	letteredKeys = map[byte]key{'A': keyUp, 'B': keyDown, 'C': keyRight, 'D': keyLeft, 'H': keyHome, 'F': keyEnd}
	numberedKeys = map[int]key{1: keyHome, 7: keyHome, 4: keyEnd, 8: keyEnd, 3: keyDelete}
)
