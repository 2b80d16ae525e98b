package term

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// An Event is something that a session must respond to. The zero Event means that
// nothing happened, and [Conn.Next] returns it only with an error.
type Event struct {
	Kind EventKind
	// Text is the line for Entered and Tab, the message for Noticed and TooLong, and "up",
	// "down", "left" or "right" for Arrow.
	Text string
	// Masked is true if some of an Entered line was hidden from the player.
	Masked bool
	// Shift is true if an Arrow was pressed with Shift.
	Shift bool
	// Tapped is true if an Entered line came from a button, and was not typed.
	Tapped bool
}

// An EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	Entered     EventKind = iota + 1 // the player entered a line
	Arrow                            // the player pressed an arrow key on an empty line
	Interrupted                      // the player pressed Ctrl-C
	Noticed                          // the player should be told something, such as that they are idle
	TooLong                          // a line is too long, and is dropped up to its end
	Resized                          // the terminal changed, or the player asked for a redraw with Ctrl-L
	Woken                            // Conn.Wake was called
	Tab                              // the player pressed Tab at the end of a line, for [Conn.Type] to complete
)

// A Prompt tells [Conn.Next] what to show and how to wait for input.
type Prompt struct {
	Text string
	// Arrows makes an arrow key on an empty line an Arrow event. Otherwise arrow
	// keys move the cursor and browse the history.
	Arrows bool
	// Hold leaves all input unread, except for Ctrl-C. It also suspends the idle
	// timeout.
	Hold bool
	// Watching suspends the idle timeout.
	Watching bool
	// Secret shows nothing of the line, and leaves it out of the history. It works
	// only if [Conn.CanHide] is true.
	Secret bool
}

var arrowNames = map[key]string{keyUp: "up", keyDown: "down", keyLeft: "left", keyRight: "right"}

// Next shows the prompt, sends the buffered output and waits for an event. It
// reads keys only as far as that event, so each key is interpreted under the
// prompt that it answers, however far ahead the player typed. While typed-ahead
// input is ready, output may stay in the buffer.
//
// The error is io.EOF at the end of input, the error of a failed write, the cause
// of a cancelled ctx, or a [warren/internal/text/safe.Error] if the client broke a
// limit.
func (c *Conn) Next(ctx context.Context, prompt Prompt) (Event, error) {
	event, err := c.next(ctx, prompt)
	if reason, ok := safe.As(err); ok {
		c.endReason = reason
	}
	return event, err
}

// EndReason returns the reason that the server ended the session, such as the idle timeout. It
// is empty if the player ended it.
func (c *Conn) EndReason() string { return string(c.endReason) }

func (c *Conn) next(ctx context.Context, prompt Prompt) (Event, error) {
	prompt.Text = styled.Clean(prompt.Text)
	c.editor.mask.wholeLine = prompt.Secret
	if c.out.Len() > flushThreshold {
		c.flush()
	}
	c.paceEvent(ctx)
	for c.writeErr == nil && ctx.Err() == nil {
		prompt.Hold = prompt.Hold && !c.skipToInterrupt()
		if event, err := c.readKeys(prompt); event.Kind != 0 || err != nil {
			return event, err
		}
		typed, cursor := c.editor.visible()
		if !prompt.Hold || c.canDraw { // a pipe gets its prompt only once its input will be read
			c.display.prompt(prompt, typed, cursor)
		}
		c.flush()
		if c.writeErr != nil {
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

// readKeys handles the keys in c.unread until one causes an event. It returns the
// zero Event if none does.
func (c *Conn) readKeys(prompt Prompt) (Event, error) {
	for len(c.unread) > 0 && !prompt.Hold {
		var k key
		k, c.unread = c.decoder.next(c.unread)
		if !c.discarding || k == keyEnter {
			c.uncountedKeys++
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

// press handles one key, and returns the event that it causes, if any.
func (c *Conn) press(k key, prompt Prompt) Event {
	switch {
	case k == keyInterrupt:
		typed, _ := c.editor.visible()
		c.display.submit(prompt.Text, typed)
		c.editor.clear()
		c.discarding = false
		return Event{Kind: Interrupted}
	case c.discarding:
		c.discarding = k != keyEnter
	case k == keyEnter:
		typed, _ := c.editor.visible()
		c.display.submit(prompt.Text, typed)
		text, secret := c.editor.submit()
		return Event{Kind: Entered, Text: text, Masked: secret && c.CanHide()}
	case k == keyTap && c.terminal.Rich:
		return c.tap()
	case k == keyTab:
		if typed, cursor := c.editor.visible(); c.terminal.Raw && !prompt.Secret && !c.editor.mask.active() && cursor == len(typed) && strings.TrimSpace(typed) != "" {
			return Event{Kind: Tab, Text: typed}
		}
		return c.press(' ', prompt)
	case k == keyEndlessSequence, k.isPrintable() && c.editor.length >= c.options.Limits.Line:
		c.editor.clear()
		c.discarding = true
		return Event{Kind: TooLong, Text: fmt.Sprintf("That line is too long, and is ignored up to its end. The limit is %d characters.", c.options.Limits.Line)}
	case k == keyRedraw:
		c.applyTerminal(c.terminal)
		return Event{Kind: Resized}
	case k < 0 && prompt.Arrows && c.editor.length == 0 && arrowNames[k] != "":
		if c.inDroppedArrows() {
			// Refund the ESC and the rest of the sequence, or a key that was held down for
			// minutes would use up the rate limit and delay the input that follows it.
			c.uncountedKeys -= 1 + c.decoder.length
			break
		}
		c.display.submit(prompt.Text, arrowNames[k])
		return Event{Kind: Arrow, Text: arrowNames[k], Shift: c.decoder.sequence.held&shift != 0}
	default:
		c.editor.press(c.decoder.sequence.editingKey(k, c.terminal))
	}
	return Event{}
}

// Type adds text to the line that is being typed, as far as the limit on its length allows.
func (c *Conn) Type(text string) {
	for _, r := range styled.Clean(text) {
		if c.editor.length < c.options.Limits.Line {
			c.editor.press(key(r))
		}
	}
}

// DropArrows discards the Arrow events of all the input that has been received so far.
// The rest of that input is read as usual, including any arrow keys that edit a line.
func (c *Conn) DropArrows() { c.dropArrowsUntil, _ = c.backlog.counts() }

// inDroppedArrows reports whether the key that was just decoded had been received by the
// last call of [Conn.DropArrows].
func (c *Conn) inDroppedArrows() bool {
	_, removed := c.backlog.counts()
	return removed-int64(len(c.unread)) <= c.dropArrowsUntil
}

// Flooded reports whether input is arriving faster than the rate limit and another
// whole line is ready to be read.
func (c *Conn) Flooded() bool { return c.pacer.flooding && bytes.IndexByte(c.unread, '\r') >= 0 }

// ForgetHistory clears the lines that the up arrow recalls.
func (c *Conn) ForgetHistory() { c.editor.history = nil }
