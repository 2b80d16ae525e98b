package term

import "warren/internal/text/styled"

// A display lays a session's output out in a buffer, for one kind of terminal.
type display interface {
	// print adds lines that scroll away.
	print(lines []styled.Line)
	// draw shows a page in place of the last.
	draw(page []styled.Line)
	// prompt shows the prompt and the line being typed. The cursor is in bytes.
	prompt(prompt, typed string, cursor int)
	// submit records that Enter was pressed on a line.
	submit(prompt, typed string)
	// finish leaves the cursor at the start of an empty row.
	finish()
}
