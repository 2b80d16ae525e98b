package load

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// The size of a client's terminal.
const (
	columns = 80
	rows    = 24
)

// maxTranscript is the most rows of one answer that a window holds when the client has no terminal.
const maxTranscript = 2000

// A window is a minimal terminal emulator that holds what a client sees. It handles only the
// escape sequences that Warren sends, because ten thousand full emulators would cost more
// than the server being tested.
type window struct {
	parser *ansi.Parser
	// If terminal is false, the window is a plain transcript of the latest answer.
	terminal    bool
	rows        []row
	row, column int // the cursor; column counts bytes
}

type row struct {
	text []byte
	// fresh is true if the row was written since the last call to startAnswer.
	fresh bool
}

func newWindow(terminal bool) *window {
	w := &window{parser: new(ansi.Parser), terminal: terminal, rows: make([]row, 1)}
	w.parser.SetParamsSize(8)
	w.parser.SetDataSize(1)
	w.parser.SetHandler(ansi.Handler{Print: w.print, Execute: w.control, HandleCsi: w.sequence})
	return w
}

func (w *window) write(output []byte) {
	for _, b := range output {
		w.parser.Advance(b)
	}
}

func (w *window) print(r rune) {
	at := &w.rows[w.row]
	for len(at.text) < w.column {
		at.text = append(at.text, ' ')
	}
	written := utf8.AppendRune(at.text[:w.column], r)
	w.column = len(written)
	if len(written) > len(at.text) {
		at.text = written
	}
	at.fresh = true
}

func (w *window) control(b byte) {
	switch b {
	case '\r':
		w.column = 0
	case '\n':
		w.newLine()
	}
}

func (w *window) newLine() {
	height := maxTranscript
	if w.terminal {
		height = rows
	}
	w.column = 0
	switch {
	case w.row < len(w.rows)-1:
		w.row++
	case len(w.rows) < height:
		w.rows = append(w.rows, row{})
		w.row++
	default:
		reused := w.rows[0].text[:0]
		w.rows = append(slices.Delete(w.rows, 0, 1), row{text: reused})
	}
}

func (w *window) sequence(command ansi.Cmd, params ansi.Params) {
	n, _, _ := params.Param(0, 1)
	switch command.Final() {
	case 'A': // cursor up
		w.row = max(w.row-n, 0)
	case 'C': // cursor right
		w.column = min(w.column+n, columns)
	case 'H': // cursor to the top left
		w.row, w.column = 0, 0
	case 'J': // erase to the end of the screen
		w.rows = w.rows[:w.row+1]
		fallthrough
	case 'K': // erase to the end of the line
		at := &w.rows[w.row]
		at.text = at.text[:min(w.column, len(at.text))]
	}
}

// update applies an update from the WebSocket, as the browser's page would.
func (w *window) update(u term.Update) {
	if u.Print != nil {
		w.write([]byte("\r" + ansi.EraseLineRight))
		for _, l := range u.Print {
			w.write([]byte(l.String() + "\n"))
		}
	}
	if height := min(u.Rows, rows-1); height > 0 {
		prompt := w.rows[w.row]
		w.rows = append(w.rows[:w.row], make([]row, max(height-w.row, 0))...)[:height]
		for i, l := range u.Page {
			if i >= 0 && i < height {
				w.rows[i] = row{text: []byte(l.String()), fresh: true}
			}
		}
		w.rows, w.row = append(w.rows, prompt), height
	}
	if u.Prompt != nil {
		w.write([]byte("\r" + ansi.EraseLineRight + *u.Prompt))
	}
}

// startAnswer marks everything in the window as old, so that the next answer can be told apart.
func (w *window) startAnswer() {
	if !w.terminal {
		w.rows, w.row, w.column = append(w.rows[:0], row{}), 0, 0
	}
	for i := range w.rows {
		w.rows[i].fresh = false
	}
}

func (w *window) atPrompt() bool {
	text := w.rows[w.row].text
	return w.column == len(text) && bytes.HasSuffix(text, []byte("> "))
}

func (w *window) hasRow(matches func([]byte) bool) bool {
	return slices.ContainsFunc(w.rows, func(r row) bool { return matches(r.text) })
}

// freshText returns the rows that were written since the last call to startAnswer.
func (w *window) freshText() string {
	var text strings.Builder
	for _, r := range w.rows {
		if r.fresh {
			text.Write(r.text)
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// numberAfter returns the number that follows label in the last fresh row that has one, or -1.
func (w *window) numberAfter(label string) int {
	for _, r := range slices.Backward(w.rows) {
		if _, after, found := bytes.Cut(r.text, []byte(label)); found && r.fresh {
			digits, _, _ := bytes.Cut(after, []byte(" "))
			if n, err := strconv.Atoi(string(digits)); err == nil {
				return n
			}
		}
	}
	return -1
}

// lastMessage returns the last fresh row that is not empty or a prompt, for use in an error.
func (w *window) lastMessage() string {
	for _, r := range slices.Backward(w.rows) {
		if text := bytes.TrimSpace(r.text); r.fresh && len(text) > 0 && !bytes.HasSuffix(text, []byte(">")) {
			return styled.Shorten(string(text), 2*columns)
		}
	}
	return ""
}
