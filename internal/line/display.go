package line

import "bytes"

// A display lays a session's output out in a buffer, for one kind of terminal.
type display interface {
	// print adds lines that scroll away.
	print(lines []Line)
	// draw shows a page in place of the last.
	draw(page []Line)
	// prompt shows the prompt and the line being typed. The cursor is in bytes.
	prompt(prompt, typed string, cursor int)
	// submit records that Enter was pressed on a line.
	submit(prompt, typed string)
	// finish leaves the cursor at the start of an empty row.
	finish()
}

// A pipe is the display of a client that echoes for itself, if at all.
type pipe struct {
	out *bytes.Buffer
	// open is set while the output ends in a prompt, and answered once that
	// prompt has had its line.
	open, answered bool
}

func (p *pipe) print(lines []Line) {
	p.finish()
	for _, l := range lines {
		p.out.WriteString(l.String())
		p.out.WriteByte('\n')
	}
}

func (p *pipe) draw(page []Line) { p.print(page) }

func (p *pipe) prompt(prompt, _ string, _ int) {
	if prompt == "" || (p.open && !p.answered) {
		return
	}
	p.finish()
	p.out.WriteString(prompt)
	p.open = true
}

func (p *pipe) submit(prompt, _ string) {
	p.prompt(prompt, "", 0)
	p.answered = true
}

func (p *pipe) finish() {
	if p.open {
		p.out.WriteByte('\n')
	}
	p.open, p.answered = false, false
}
