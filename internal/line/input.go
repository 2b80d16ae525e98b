package line

import (
	"bytes"
	"context"
	"io"
)

// MaxLine is the most characters that x/term can hold in a line.
const MaxLine = 4096

// An Event is something that a session must answer.
type Event struct {
	Kind EventKind
	// Text is the line, or for an arrow "up", "down", "left" or "right".
	Text string
}

// EventKind tells events apart.
type EventKind uint8

// The kinds of event.
const (
	Entered     EventKind = iota + 1 // a line
	Arrow                            // an arrow key on an empty line
	Interrupted                      // Ctrl-C
	TooLong                          // a line, which is dropped up to its end
	Resized
	Woken
)

// A Prompt says how to wait for input.
type Prompt struct {
	Text string
	// Arrows makes an arrow key on an empty line an event. Elsewhere it edits.
	Arrows bool
}

var arrowNames = map[key]string{keyUp: "up", keyDown: "down", keyLeft: "left", keyRight: "right"}

// Next sends the output so far and waits for an event. Keys are read only as
// far as that event, so each is understood under the prompt that it answers,
// however far ahead the player typed. The error is io.EOF at the end of input,
// a failed write's, or the context's cause.
func (c *Conn) Next(ctx context.Context, prompt Prompt) (Event, error) {
	prompt.Text = Clean(prompt.Text)
	if c.out.Len() > flushAt {
		c.flush()
	}
	for c.writeErr == nil && ctx.Err() == nil {
		for len(c.unread) > 0 {
			var k key
			k, c.unread = c.filter.next(c.unread)
			if k == keyEOF && c.editor.length == 0 && !c.discarding {
				return Event{}, io.EOF
			}
			if event := c.press(k, prompt); event.Kind != 0 {
				return event, nil
			}
		}
		c.editor.settle()
		c.display.prompt(prompt.Text, c.editor.text, c.editor.cursor)
		if c.flush(); c.writeErr != nil {
			break
		}
		if event, err := c.wait(ctx); event.Kind != 0 || err != nil {
			return event, err
		}
	}
	if ctx.Err() != nil {
		return Event{}, context.Cause(ctx)
	}
	return Event{}, c.writeErr
}

// wait blocks until there is an event, or input for Next to look at.
func (c *Conn) wait(ctx context.Context) (Event, error) {
	select {
	case <-ctx.Done():
	case <-c.wake:
		return Event{Kind: Woken}, nil
	case <-c.resized:
		c.adopt(*c.latest.Load())
		return Event{Kind: Resized}, nil
	case chunk, more := <-c.chunks:
		switch {
		case more:
			c.unread = chunk
		case c.editor.length > 0: // a last line with no line end
			c.unread = []byte{'\r'}
		default:
			return Event{}, io.EOF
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
	case k == keyRunaway, k >= ' ' && k != 0x7f && c.editor.length == MaxLine:
		c.editor.clear()
		c.discarding = true
		return Event{Kind: TooLong}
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

// read hands the input over a chunk at a time. It reads no further ahead than
// that, so a fast sender is held back by the transport and nothing is dropped.
func (c *Conn) read() {
	defer close(c.chunks)
	buffer := make([]byte, 512)
	for {
		n, err := c.options.Input.Read(buffer)
		if n > 0 {
			select {
			case c.chunks <- bytes.Clone(buffer[:n]):
			case <-c.done:
				return
			}
		}
		if err != nil {
			return
		}
	}
}
