package term

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"warren/internal/text/styled"
)

// Size returns the space available for text. It is zero if the client has no
// window.
func (c *Conn) Size() styled.Size {
	if c.CanTap() {
		return flowingSize
	}
	return c.terminal.usableSize()
}

// CanDraw reports whether Draw replaces the previous page. If not, it prints the
// new page below the old one.
func (c *Conn) CanDraw() bool { return c.canDraw }

// Plain reports whether the connection is in plain mode.
func (c *Conn) Plain() bool { return c.plain }

// SetPlain turns plain mode on or off. Plain mode sends no escape sequences and
// redraws nothing, so a screen reader reads each line once.
func (c *Conn) SetPlain(plain bool) {
	c.plain = plain
	c.applyTerminal(c.terminal)
}

// Print writes lines above the prompt, wrapped to the window. A page that was
// showing scrolls away above them.
func (c *Conn) Print(lines ...styled.Line) {
	for some := range slices.Chunk(lines, 64) {
		c.display.print(styled.Wrap(some, c.Size().Width))
		if c.out.Len() > flushThreshold {
			c.flush()
		}
	}
}

// Draw shows a page above the prompt, sending only the rows that changed. The Conn
// retains the slice, so the caller may modify it only to draw it again at once.
func (c *Conn) Draw(page []styled.Line) { c.display.draw(page) }

// KeepPage answers a line by leaving the page as it is. The last output must have been a call of Draw.
func (c *Conn) KeepPage() { c.display.keepPage() }

// Complain writes an error message to Options.Errors, apart from the normal
// output. If there is no such stream, or the terminal is raw, it uses Print.
func (c *Conn) Complain(l styled.Line) {
	if c.terminal.Raw || c.options.Errors == nil {
		c.Print(l)
		return
	}
	c.flush()
	c.write(c.options.Errors, []byte(l.String()+"\n"))
}

// WriteFile sends a file's bytes unchanged, and reports whether it could. It can only if the
// client has no terminal, and takes messages on a stream of their own.
func (c *Conn) WriteFile(data []byte) bool {
	if c.terminal.Raw || c.options.Errors == nil {
		return false
	}
	c.out.Write(data)
	c.flush()
	return true
}

// flushThreshold is the size in bytes above which buffered output is sent, even
// though more is being produced.
const flushThreshold = 16 << 10

// flush sends the buffered output.
func (c *Conn) flush() {
	// Each piece gets the full write timeout, so a slow link is not mistaken for a dead one.
	for piece := range slices.Chunk(c.out.Bytes(), 2*flushThreshold) {
		c.write(c.options.Output, piece)
	}
	c.out.Reset()
}

// bufferPool holds the output buffers that are not in use. Most connections spend
// most of their time waiting for input, and hold no buffer while they do.
var bufferPool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// releaseBuffer returns the output buffer to the pool, unless it has grown large.
// Call it only after flush.
func (c *Conn) releaseBuffer() {
	if c.pooled != nil && c.out.Cap() <= 2*flushThreshold {
		*c.pooled = c.out
		bufferPool.Put(c.pooled)
	}
	c.out, c.pooled = bytes.Buffer{}, nil
}

func (c *Conn) acquireBuffer() {
	c.pooled = bufferPool.Get().(*bytes.Buffer)
	c.out = *c.pooled
}

// write writes text, and aborts the connection if that takes longer than
// Limits.Stall. It does nothing after a write has failed.
func (c *Conn) write(to io.Writer, text []byte) {
	if c.writeErr != nil {
		return
	}
	if limit := c.options.Limits.Stall; limit > 0 {
		if c.writeTimer == nil {
			c.writeTimer = time.AfterFunc(limit, c.options.Abort)
		}
		c.writeTimer.Reset(limit)
		defer c.writeTimer.Stop()
	}
	_, c.writeErr = to.Write(text)
}

// Failed reports whether a write has failed. All later output is discarded.
func (c *Conn) Failed() bool { return c.writeErr != nil }

// Clear erases the window and its scrollback, if the client supports that.
func (c *Conn) Clear() {
	if b, ok := c.display.(*browser); ok {
		b.clear()
	} else if c.CanDraw() {
		c.display.finish()
		c.out.WriteString(ansi.CursorHomePosition + ansi.EraseEntireScreen + ansi.EraseEntireDisplay)
	}
}
