package term

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"warren/internal/text/styled"
)

// A pipe is the display that sends no escape sequences. It serves programs,
// line-mode clients, dumb terminals and screen readers.
type pipe struct {
	out        *bytes.Buffer
	echo, crlf bool
	promptMark string // see [Terminal.PromptMark]

	// open is true while the output ends in a prompt with no line ending. answered
	// is true once a line has been submitted at that prompt.
	open, answered bool
	marked         bool   // whether promptMark has followed that prompt
	shown          string // the prompt, and any typing echoed after it
	cursor         int    // a byte offset into shown
}

func (p *pipe) print(lines []styled.Line) {
	p.finish()
	for _, l := range lines {
		p.out.WriteString(l.String())
		p.endLine()
	}
}

func (p *pipe) draw(page []styled.Line) { p.print(page) }

func (*pipe) keepPage() {}

func (p *pipe) prompt(prompt Prompt, typed string, cursor int) {
	if !p.echo {
		typed, cursor = "", 0
	}
	if p.answered || !strings.HasPrefix(p.shown, prompt.Text) {
		p.finish()
	}
	p.retype(prompt.Text+typed, len(prompt.Text)+cursor)
	p.open = p.shown != ""
	if p.open && !p.marked && p.promptMark != "" {
		p.out.WriteString(p.promptMark)
		p.marked = true
	}
}

// retype changes the current row from p.shown to text. It moves the cursor only
// with backspaces, and erases with spaces.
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
	toErase := max(styled.Width(p.shown[same:])-styled.Width(text[same:]), 0)
	p.out.WriteString(strings.Repeat("\b", styled.Width(p.shown[same:p.cursor])))
	p.out.WriteString(text[same:])
	p.out.WriteString(strings.Repeat(" ", toErase))
	p.out.WriteString(strings.Repeat("\b", toErase+styled.Width(text[cursor:])))
	p.shown, p.cursor = text, cursor
}

func (p *pipe) submit(prompt, typed string) {
	p.prompt(Prompt{Text: prompt}, typed, len(typed))
	p.answered = true
}

func (p *pipe) finish() {
	if p.open {
		p.endLine()
	}
	p.open, p.answered, p.marked, p.shown, p.cursor = false, false, false, "", 0
}

func (p *pipe) endLine() {
	if p.crlf {
		p.out.WriteByte('\r')
	}
	p.out.WriteByte('\n')
}
