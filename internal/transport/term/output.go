package term

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"time"

	"warren/internal/text/styled"

	"github.com/charmbracelet/x/ansi"
)

// Size is the room for text. It is zero where there is no window.
func (c *Conn) Size() styled.Size { return c.terminal.usable() }

// CanDraw reports whether a page replaces the last, or only follows it.
func (c *Conn) CanDraw() bool { return c.canDraw }

// Plain reports whether the connection is in plain mode.
func (c *Conn) Plain() bool { return c.plain }

// SetPlain turns plain mode on or off. In it no escape sequence is sent, so a
// screen reader hears each line once.
func (c *Conn) SetPlain(plain bool) {
	c.plain = plain
	c.adopt(c.terminal)
}

// Print writes lines above the prompt, wrapped to the window. A page that was
// showing scrolls away above them.
func (c *Conn) Print(lines ...styled.Line) {
	for some := range slices.Chunk(lines, 64) {
		c.display.print(styled.Wrap(some, c.Size().Width))
		if c.out.Len() > flushAt {
			c.flush()
		}
	}
}

// Draw shows a page above the prompt, and keeps the slice. Only rows that changed are sent.
func (c *Conn) Draw(page []styled.Line) { c.display.draw(page) }

// Complain says why a command failed, apart from its output where it can.
func (c *Conn) Complain(l styled.Line) {
	if c.terminal.Raw || c.options.Errors == nil {
		c.Print(l)
		return
	}
	c.flush()
	c.write(c.options.Errors, []byte(l.String()+"\n"))
}

// flushAt bounds the output that waits while more is being made.
const flushAt = 16 << 10

func (c *Conn) flush() {
	// Each piece has the whole stall limit, so a slow link is not taken for a dead one.
	for piece := range slices.Chunk(c.out.Bytes(), 2*flushAt) {
		c.write(c.options.Output, piece)
	}
	c.out.Reset()
}

// spareBuffers holds the output buffers of connections that are waiting, which
// most are, most of the time.
var spareBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// lendBuffer follows a flush.
func (c *Conn) lendBuffer() {
	if c.borrowed != nil && c.out.Cap() <= 2*flushAt {
		*c.borrowed = c.out
		spareBuffers.Put(c.borrowed)
	}
	c.out, c.borrowed = bytes.Buffer{}, nil
}

func (c *Conn) borrowBuffer() {
	c.borrowed = spareBuffers.Get().(*bytes.Buffer)
	c.out = *c.borrowed
}

func (c *Conn) write(to io.Writer, text []byte) {
	if c.writeErr != nil {
		return
	}
	if limit := c.options.Limits.Stall; limit > 0 {
		if c.stall == nil {
			c.stall = time.AfterFunc(limit, c.options.Abort)
		}
		c.stall.Reset(limit)
		defer c.stall.Stop()
	}
	_, c.writeErr = to.Write(text)
}

// Failed reports whether a write has failed, after which output goes nowhere.
func (c *Conn) Failed() bool { return c.writeErr != nil }

// Clear empties the window and what has scrolled out of it, where it can.
func (c *Conn) Clear() {
	if b, ok := c.display.(*browser); ok {
		b.clear()
	} else if c.CanDraw() {
		c.display.finish()
		c.out.WriteString(ansi.CursorHomePosition + ansi.EraseEntireScreen + ansi.EraseEntireDisplay)
	}
}
