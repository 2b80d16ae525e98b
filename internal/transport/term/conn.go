// Package term turns a connection's bytes into events, and styled text into
// bytes. It is the only package that writes escape sequences, and it strips
// control characters from everything else that it writes.
package term

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"sync/atomic"
	"time"

	"warren/internal/text/styled"
)

// Options describe a connection.
type Options struct {
	Input  io.Reader
	Output io.Writer
	// Errors, if set, takes what Complain says where the far end is a pipe.
	Errors io.Writer
	// Abort cuts the connection, which frees a blocked write. Limits.Stall needs it.
	Abort    func()
	Terminal Terminal
	Limits   Limits
}

// A Conn is one player's terminal. Wake, Idle and SetTerminal may be called from any
// goroutine. All else belongs to the session's, which is so the one writer.
type Conn struct {
	options Options

	backlog backlog
	wake    chan struct{}
	resized chan struct{}
	latest  atomic.Pointer[Terminal]
	heard   atomic.Int64 // when input last came, in Unix milliseconds
	timer   *time.Timer
	pace    pace
	// excused is set if the last wait did not count as idleness.
	excused bool

	chunk, unread []byte
	unpaid        int // keys read since the pace was last told
	filter        filter
	editor        editor
	// discarding is set from where a line grew too long until its end.
	discarding bool

	terminal Terminal
	plain    bool
	canDraw  bool
	display  display
	out      bytes.Buffer
	borrowed *bytes.Buffer // what out came in, from spareBuffers
	stall    *time.Timer
	writeErr error
}

// New starts reading a connection, and reads until its input ends.
func New(options Options) *Conn {
	options.Limits.Line = min(cmp.Or(options.Limits.Line, MaxLine), MaxLine)
	c := &Conn{
		options: options,
		backlog: backlog{ready: make(chan struct{}, 1)},
		wake:    make(chan struct{}, 1),
		resized: make(chan struct{}, 1),
		timer:   time.NewTimer(0),
		pace:    newPace(options.Limits),
	}
	c.heard.Store(time.Now().UnixMilli())
	c.adopt(options.Terminal)
	go c.backlog.fill(options.Input)
	return c
}

// farewellTime is how long a cancelled session has to send its last words.
const farewellTime = time.Second

// Serve runs a session on the connection and sends the last of its output.
// Closing the transport is left to the caller.
func (c *Conn) Serve(ctx context.Context, handler Handler, client Client) int {
	defer c.EndWith(ctx)()
	c.adoptLatest()
	status := handler(ctx, c, client)
	c.display.finish()
	c.flush()
	return status
}

// EndWith cuts the connection soon after ctx ends, unless stop is called first.
// That frees a session that is blocked on a client who has stopped reading.
func (c *Conn) EndWith(ctx context.Context) (stop func()) {
	if c.options.Abort == nil {
		return func() {}
	}
	done := make(chan struct{})
	forget := context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(farewellTime):
			c.options.Abort()
		}
	})
	return func() {
		forget()
		close(done)
	}
}

// Wake makes Next return a Woken event. Wakes that come together count once.
func (c *Conn) Wake() { signal(c.wake) }

// Idle is the time since the player last typed.
func (c *Conn) Idle() time.Duration { return time.Since(time.UnixMilli(c.heard.Load())) }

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

// adoptLatest reports whether the terminal had changed.
func (c *Conn) adoptLatest() bool {
	t := c.latest.Swap(nil)
	if t != nil {
		c.adopt(*t)
	}
	return t != nil
}

func (c *Conn) adopt(t Terminal) {
	newSocket := t.Socket != c.terminal.Socket
	c.terminal, c.canDraw = t, (t.Socket > 0 || t.movesCursor()) && !c.plain
	switch {
	case newSocket:
		c.useBrowser()
	case t.Socket > 0:
	case c.canDraw:
		c.useScreen()
	default:
		c.usePipe()
	}
}

func (c *Conn) useBrowser() {
	b, had := c.display.(*browser)
	if !had {
		b = &browser{out: &c.out}
	}
	b.sendAll()
	c.display = b
}

func (c *Conn) useScreen() {
	s, had := c.display.(*screen)
	if !had {
		s = &screen{out: &c.out}
		if p, piped := c.display.(*pipe); piped && p.open && !p.answered {
			s.live = []styled.Line{styled.Text(styled.Normal, p.shown)} // so that the prompt is replaced, not repeated
		} else if piped {
			p.finish()
		}
	}
	s.resize(c.terminal.usable())
	s.colour, c.display = c.terminal.hasColour(), s
}

func (c *Conn) usePipe() {
	p, had := c.display.(*pipe)
	if !had {
		if c.display != nil {
			c.display.finish()
		}
		p = &pipe{out: &c.out}
	}
	p.echo, p.crlf, c.display = c.terminal.Raw, c.terminal.Raw || c.terminal.CRLF, p
}
