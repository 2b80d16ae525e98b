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

// maxTranscript bounds the rows that are kept of one answer, where there is no terminal.
const maxTranscript = 2000

// A window is what a client sees. It follows only the sequences that Warren
// sends, since ten thousand full terminal emulators would outweigh the server.
type window struct {
	parser *ansi.Parser
	// terminal is false for a transcript, which holds only the latest answer.
	terminal    bool
	rows        []row
	row, column int
}

type row struct {
	text []byte
	// fresh is set on a row that was written since the last mark.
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
	if w.column = len(written); len(written) > len(at.text) {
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
	switch w.column = 0; {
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
	case 'A':
		w.row = max(w.row-n, 0)
	case 'C':
		w.column = min(w.column+n, columns)
	case 'H':
		w.row, w.column = 0, 0
	case 'J':
		w.rows = w.rows[:w.row+1]
		fallthrough
	case 'K':
		at := &w.rows[w.row]
		at.text = at.text[:min(w.column, len(at.text))]
	}
}

// update does what a browser's page would.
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

// mark begins a new answer.
func (w *window) mark() {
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

// news is the fresh rows.
func (w *window) news() string {
	var text strings.Builder
	for _, r := range w.rows {
		if r.fresh {
			text.Write(r.text)
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// numberAfter reads the last number in the news that has a label, or gives -1.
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

// lastWords is the last fresh row that is no prompt.
func (w *window) lastWords() string {
	for _, r := range slices.Backward(w.rows) {
		if text := bytes.TrimSpace(r.text); r.fresh && len(text) > 0 && !bytes.HasSuffix(text, []byte(">")) {
			return styled.Shorten(string(text), 2*columns)
		}
	}
	return ""
}
