package line

import (
	"bytes"
	"io"
	"sync/atomic"
)

// Options describe a connection.
type Options struct {
	Input  io.Reader
	Output io.Writer
	// Errors takes what Complain says, where the far end is a pipe.
	Errors   io.Writer
	Terminal Terminal
}

// A Conn is one player's terminal. Wake and SetTerminal may be called from any
// goroutine. All else belongs to the session's, which is so the one writer.
type Conn struct {
	options Options

	chunks  chan []byte // closed at the end of input
	done    chan struct{}
	wake    chan struct{}
	resized chan struct{}
	latest  atomic.Pointer[Terminal]

	unread []byte
	filter filter
	editor *editor
	// discarding is set from where a line grew too long until its end.
	discarding bool

	terminal Terminal
	display  display
	out      bytes.Buffer
	writeErr error
}

// New starts reading a connection. The reading ends with Close, or where it is
// blocked, with the input.
func New(options Options) *Conn {
	c := &Conn{
		options: options,
		chunks:  make(chan []byte),
		done:    make(chan struct{}),
		wake:    make(chan struct{}, 1),
		resized: make(chan struct{}, 1),
		editor:  newEditor(),
	}
	c.adopt(options.Terminal)
	go c.read()
	return c
}

// Close sends what is left to send. It does not close the transport.
func (c *Conn) Close() {
	close(c.done)
	c.display.finish()
	c.flush()
}

// Wake makes Next return a Woken event. Wakes that come together count once.
func (c *Conn) Wake() { signal(c.wake) }

// SetTerminal reports a change at the far end. It never blocks, and the last
// report wins.
func (c *Conn) SetTerminal(t Terminal) {
	c.latest.Store(&t)
	signal(c.resized)
}

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

func (c *Conn) adopt(t Terminal) {
	c.terminal = t
	if s, ok := c.display.(*screen); ok {
		s.resize(t.usable())
	} else if t.Raw {
		c.display = &screen{out: &c.out, size: t.usable(), colour: true}
	} else {
		c.display = &pipe{out: &c.out}
	}
}

// Size is the room for text. It is zero where there is no window.
func (c *Conn) Size() Size { return c.terminal.usable() }

// CanDraw reports whether a page replaces the last, or only follows it.
func (c *Conn) CanDraw() bool { return c.terminal.Raw }

// Print writes lines above the prompt, wrapped to the window. A page that was
// showing scrolls away above them.
func (c *Conn) Print(lines ...Line) {
	if len(lines) > 0 {
		c.display.print(Wrap(lines, c.Size().Width))
	}
}

// Draw shows a page above the prompt. Only rows that changed are sent.
func (c *Conn) Draw(page []Line) { c.display.draw(page) }

// Complain says why a command failed, apart from its output where it can.
func (c *Conn) Complain(l Line) {
	if c.terminal.Raw || c.options.Errors == nil {
		c.Print(l)
		return
	}
	c.flush()
	c.write(c.options.Errors, []byte(l.String()+"\n"))
}

// flushAt bounds the output that waits while more input is at hand.
const flushAt = 16 << 10

func (c *Conn) flush() {
	if c.out.Len() > 0 {
		c.write(c.options.Output, c.out.Bytes())
	}
	c.out.Reset()
	if c.out.Cap() > 2*flushAt {
		c.out = bytes.Buffer{}
	}
}

func (c *Conn) write(to io.Writer, text []byte) {
	if c.writeErr == nil {
		_, c.writeErr = to.Write(text)
	}
}
