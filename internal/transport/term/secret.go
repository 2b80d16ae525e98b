package term

import (
	"strings"
	"unicode/utf8"
)

// MaskSecrets sets the function that finds a secret in a line as it is typed. find
// returns the end of the line that is secret, or "" if there is none. A secret is
// shown as asterisks, and its line is left out of the history.
func (c *Conn) MaskSecrets(find func(line string) string) { c.editor.mask.find = find }

// CanHide reports whether typing can be hidden, which is so on a raw terminal and
// in a browser. Any other client is a program, or echoes the keys itself.
func (c *Conn) CanHide() bool { return c.terminal.Raw || c.terminal.Socket > 0 }

// A mask tracks how much of the line being typed is secret. A character that has
// been secret stays so until it is erased. Otherwise, deleting a letter of the
// command in front of a secret would reveal it.
type mask struct {
	find func(line string) string // may be nil
	// wholeLine is true at a prompt with [Prompt.Secret] set.
	wholeLine bool
	// length is the number of secret bytes, which are always at the end of the line.
	length int
}

// update follows one edit, which was made at cursor and changed the line from old
// to text.
func (m *mask) update(old string, cursor int, text string) {
	start := len(old) - m.length
	editedBeforeSecret := cursor <= start && strings.HasSuffix(text, old[start:])
	if m.length > 0 && !editedBeforeSecret {
		m.length = len(text) - commonPrefixLength(old[:start], text)
	}
	switch {
	case m.wholeLine:
		m.length = len(text)
	case m.find != nil:
		m.length = max(m.length, len(m.find(text)))
	}
}

// active reports whether the line holds a secret, or is about to.
func (m *mask) active() bool { return m.wholeLine || m.length > 0 }

// apply returns a line and its cursor as they may be shown. Spaces in a secret are
// masked too, so that the lengths of its words are not shown.
func (m *mask) apply(text string, cursor int) (string, int) {
	if m.wholeLine {
		return "", 0
	}
	start := len(text) - m.length
	if cursor > start {
		cursor = start + utf8.RuneCountInString(text[start:cursor])
	}
	return text[:start] + strings.Repeat("*", utf8.RuneCountInString(text[start:])), cursor
}

// commonPrefixLength returns the length in bytes of the whole characters that a and
// b both start with.
func commonPrefixLength(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	for n < len(b) && !utf8.RuneStart(b[n]) {
		n--
	}
	return n
}
