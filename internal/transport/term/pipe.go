package term

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"warren/internal/text/styled"
)

// A pipe is the display that sends no escape sequence: for programs, line-mode
// clients, dumb terminals and screen readers.
type pipe struct {
	out        *bytes.Buffer
	echo, crlf bool

	// open is set while the output ends in a prompt, and answered once that
	// prompt has had its line.
	open, answered bool
	shown          string // the prompt and its echo
	cursor         int    // in shown, in bytes
}

func (p *pipe) print(lines []styled.Line) {
	p.finish()
	for _, l := range lines {
		for _, span := range l {
			p.out.WriteString(styled.Clean(span.Text))
		}
		p.endLine()
	}
}

func (p *pipe) draw(page []styled.Line) { p.print(page) }

func (p *pipe) prompt(prompt, typed string, cursor int) {
	if !p.echo {
		typed, cursor = "", 0
	}
	if p.answered || !strings.HasPrefix(p.shown, prompt) {
		p.finish()
	}
	p.retype(prompt+typed, len(prompt)+cursor)
	p.open = p.shown != ""
}

// retype turns the row into text with nothing but backspaces.
func (p *pipe) retype(text string, cursor int) {
	same := 0
	for same < min(p.cursor, len(text)) && p.shown[same] == text[same] {
		same++
	}
	for same < len(text) && !utf8.RuneStart(text[same]) {
		same--
	}
	if text == p.shown && cursor == p.cursor {
		return
	}
	left := max(styled.Width(p.shown[same:])-styled.Width(text[same:]), 0)
	p.out.WriteString(strings.Repeat("\b", styled.Width(p.shown[same:p.cursor])))
	p.out.WriteString(text[same:])
	p.out.WriteString(strings.Repeat(" ", left))
	p.out.WriteString(strings.Repeat("\b", left+styled.Width(text[cursor:])))
	p.shown, p.cursor = text, cursor
}

func (p *pipe) submit(prompt, typed string) {
	p.prompt(prompt, typed, len(typed))
	p.answered = true
}

func (p *pipe) finish() {
	if p.open {
		p.endLine()
	}
	p.open, p.answered, p.shown, p.cursor = false, false, "", 0
}

func (p *pipe) endLine() {
	if p.crlf {
		p.out.WriteByte('\r')
	}
	p.out.WriteByte('\n')
}
