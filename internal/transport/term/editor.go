package term

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

// An editor holds the line being typed. x/term does the editing and the
// history, but is shown only keys that it is known to handle well, and what it
// draws is dropped: it counts a wide character as one cell and cannot share
// the screen with a board.
type editor struct {
	// terminal is nil until a key edits. Until then the queue is the whole line.
	terminal *term.Terminal
	queue    keyQueue
	history  history

	// Valid after settle.
	text   string
	cursor int // in bytes
	// length counts the characters, queued ones included.
	length int
}

// keyQueue is the terminal's connection. It reports EOF when it runs dry,
// which makes ReadLine return with the half-typed line intact.
type keyQueue struct{ keys bytes.Buffer }

func (q *keyQueue) Read(p []byte) (int, error) { return q.keys.Read(p) }
func (*keyQueue) Write(p []byte) (int, error)  { return io.Discard.Write(p) }

// probe is a key that x/term passes to its callback and otherwise ignores,
// which is the one way to learn the line before Enter.
const probe = 0

// editingKeys maps the keys that edit to x/term's spelling of them.
var editingKeys = map[key]string{
	keyUp: "\x10", keyDown: "\x0e", keyLeft: "\x02", keyRight: "\x06",
	keyHome: "\x01", keyEnd: "\x05", keyDelete: "\x1b[3~", keyEOF: "\x1b[3~",
	0x7f: "\b", '\b': "\b",
	'A' - '@': "\x01", 'B' - '@': "\x02", 'E' - '@': "\x05", 'F' - '@': "\x06",
	'K' - '@': "\x0b", 'N' - '@': "\x0e", 'P' - '@': "\x10", 'T' - '@': "\x14",
	'U' - '@': "\x15", 'W' - '@': "\x17",
}

// clear drops the line.
func (e *editor) clear() {
	e.queue.keys.Reset()
	e.terminal, e.text, e.cursor, e.length = nil, "", 0, 0
}

func (e *editor) press(k key) {
	if k >= ' ' && k != 0x7f {
		e.queue.keys.WriteRune(rune(k))
		e.length++
	} else if spelling, edits := editingKeys[k]; edits {
		if e.terminal == nil {
			e.terminal = term.NewTerminal(&e.queue, "")
			e.terminal.History = &e.history
		}
		e.queue.keys.WriteString(spelling)
		e.settle()
	}
}

// settle plays the queued keys.
func (e *editor) settle() {
	if e.queue.keys.Len() == 0 {
		return
	}
	if e.terminal == nil {
		e.text, e.cursor = e.queue.keys.String(), e.queue.keys.Len()
		return
	}
	e.run()
	// The callback copies the line for each key, so it is set for this one only.
	e.terminal.AutoCompleteCallback = func(text string, cursor int, _ rune) (string, int, bool) {
		e.text, e.cursor, e.length = text, cursor, utf8.RuneCountInString(text)
		return "", 0, false
	}
	e.queue.keys.WriteByte(probe)
	e.run()
	e.terminal.AutoCompleteCallback = nil
}

// submit ends the line and returns it.
func (e *editor) submit() string {
	e.settle()
	text := e.text
	e.history.Add(text)
	e.clear()
	return text
}

func (e *editor) run() {
	_, _ = e.terminal.ReadLine() // it is given no Enter, so it ends with the queue running dry
}

const maxHistory = 30

// history holds recent lines, oldest first, less blanks and repeats.
type history []string

func (h *history) Add(entry string) {
	if strings.TrimSpace(entry) == "" || (len(*h) > 0 && h.At(0) == entry) {
		return
	}
	if len(*h) == maxHistory {
		*h = slices.Delete(*h, 0, 1)
	}
	*h = append(*h, entry)
}

func (h *history) Len() int { return len(*h) }

func (h *history) At(age int) string { return (*h)[len(*h)-1-age] }
