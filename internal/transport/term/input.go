package term

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"warren/internal/text/styled"
)

// An Event is something that a session must answer.
type Event struct {
	Kind EventKind
	// Text is the line, the notice, or "up", "down", "left" or "right".
	Text string
}

// EventKind tells events apart.
type EventKind uint8

// The kinds of event.
const (
	Entered     EventKind = iota + 1 // a line
	Arrow                            // an arrow key on an empty line
	Interrupted                      // Ctrl-C
	Noticed                          // a limit, which the player should be told of
	TooLong                          // a line, which is dropped up to its end
	Resized
	Woken
)

// A Prompt says how to wait for input.
type Prompt struct {
	Text string
	// Arrows makes an arrow key on an empty line an event. Elsewhere it edits.
	Arrows bool
	// Hold leaves all input waiting, but for Ctrl-C.
	Hold bool
	// Watching stops the idle clock.
	Watching bool
}

var arrowNames = map[key]string{keyUp: "up", keyDown: "down", keyLeft: "left", keyRight: "right"}

// Next sends the output so far and waits for an event. Keys are read only as
// far as that event, so each is understood under the prompt that it answers,
// however far ahead the player typed. The error is io.EOF at the end of input,
// a failed write's, a Reason, or the context's cause.
func (c *Conn) Next(ctx context.Context, prompt Prompt) (Event, error) {
	prompt.Text = styled.Clean(prompt.Text)
	if c.out.Len() > flushAt {
		c.flush()
	}
	for c.writeErr == nil && ctx.Err() == nil {
		prompt.Hold = prompt.Hold && !c.skipToInterrupt()
		if event, err := c.readKeys(prompt); event.Kind != 0 || err != nil {
			return event, err
		}
		c.editor.settle()
		if !prompt.Hold || c.canDraw { // a pipe is prompted when it will be read
			c.display.prompt(prompt.Text, c.editor.text, c.editor.cursor)
		}
		if c.flush(); c.writeErr != nil {
			break
		}
		if event, err := c.wait(ctx, prompt); event.Kind != 0 || err != nil {
			return event, err
		}
	}
	if ctx.Err() != nil {
		return Event{}, context.Cause(ctx)
	}
	return Event{}, c.writeErr
}

// readKeys goes as far as the next event, or the end of the chunk.
func (c *Conn) readKeys(prompt Prompt) (Event, error) {
	for len(c.unread) > 0 && !prompt.Hold {
		var k key
		k, c.unread = c.filter.next(c.unread)
		if !c.discarding || k == keyEnter {
			c.unpaid++
		}
		if k == keyEOF && c.editor.length == 0 && !c.discarding {
			return Event{}, io.EOF
		}
		if event := c.press(k, prompt); event.Kind != 0 {
			return event, nil
		}
	}
	return Event{}, nil
}

func (c *Conn) press(k key, prompt Prompt) Event {
	switch {
	case k == keyInterrupt:
		c.editor.settle()
		c.display.submit(prompt.Text, c.editor.text)
		c.editor.clear()
		c.discarding = false
		return Event{Kind: Interrupted}
	case c.discarding:
		c.discarding = k != keyEnter
	case k == keyEnter:
		text := c.editor.submit()
		c.display.submit(prompt.Text, text)
		return Event{Kind: Entered, Text: text}
	case k == keyRunaway, k >= ' ' && k != 0x7f && c.editor.length >= c.options.Limits.Line:
		c.editor.clear()
		c.discarding = true
		return Event{Kind: TooLong, Text: fmt.Sprintf("That line is too long, and is ignored up to its end. The limit is %d characters.", c.options.Limits.Line)}
	case k == keyRedraw:
		c.adopt(c.terminal)
		return Event{Kind: Resized}
	case k < 0 && prompt.Arrows && c.editor.length == 0 && arrowNames[k] != "":
		c.display.submit(prompt.Text, arrowNames[k])
		return Event{Kind: Arrow, Text: arrowNames[k]}
	default:
		c.editor.press(k)
	}
	return Event{}
}

// Flooded reports whether input is over its rate, with another line ready to be read.
func (c *Conn) Flooded() bool { return c.pace.exceeded && bytes.IndexByte(c.unread, '\r') >= 0 }

// ForgetHistory drops the lines that the up arrow would bring back.
func (c *Conn) ForgetHistory() { c.editor.history = nil }
