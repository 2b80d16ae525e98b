package term

import "warren/internal/text/styled"

// A display formats a session's output for one kind of client, and writes it to
// the Conn's output buffer. The implementations are screen, pipe and browser.
type display interface {
	// print appends lines to the scrolling output.
	print(lines []styled.Line)
	// draw shows a page in place of the previous page.
	draw(page []styled.Line)
	// keepPage is like draw, with the page that is showing.
	keepPage()
	// prompt shows the prompt and the line being typed. cursor is a byte offset
	// into typed.
	prompt(prompt Prompt, typed string, cursor int)
	// submit records that Enter was pressed on a line.
	submit(prompt, typed string)
	// finish completes pending output, and leaves the cursor at the start of an
	// empty row.
	finish()
}
