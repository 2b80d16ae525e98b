// Package term turns a connection's bytes into events, and styled text into bytes.
// It is the only package that writes escape sequences, and it strips control
// characters from everything else that it writes.
//
// A transport (SSH, telnet or the web) wraps each connection in a [Conn]. The
// session then calls [Conn.Next] for each event, and answers with [Conn.Print] or
// [Conn.Draw].
//
// Input passes through three stages. The backlog buffers the raw bytes, the
// decoder turns them into keys, and the editor builds a line from the keys.
// Meanwhile the pacer enforces the rate limit and the idle timeout.
//
// Output goes through one of three displays: a screen for a terminal that can move
// its cursor, a browser for a web page, and a pipe for everything else. The
// display writes to a buffer, which is sent before the Conn waits for input.
package term

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"sync/atomic"
	"time"

	"warren/internal/text/safe"
)

// Options describe a connection.
type Options struct {
	// Input is nil if the transport calls [Conn.Feed] instead.
	Input  io.Reader
	Output io.Writer
	// Errors, if set, receives the messages of [Conn.Complain] when the client is
	// not a raw terminal.
	Errors io.Writer
	// Abort closes the connection, which unblocks a write. It is required if
	// Limits.Stall is set.
	Abort func()
	// ProbeHangUp is for a transport on which a hang-up looks like the end of input,
	// until a write fails. While input that has ended is being held, the Conn then
	// writes a space about once a second.
	ProbeHangUp bool
	Terminal    Terminal
	Limits      Limits
	// Trusted is for a teacher. More input may wait, since a grader sends large reports, and
	// none of it waits behind other clients' floods.
	Trusted bool
}

// A Conn is one player's connection. Wake, AskIfThere, Idle, SetTerminal, Feed, FeedUpload, Queued and
// DropInput may be called from any goroutine. Only the session's goroutine may call the other
// methods, so output needs no lock.
type Conn struct {
	options Options

	// These fields are shared with other goroutines.
	backlog         backlog
	wake            chan struct{}            // signalled by Wake
	asked           chan struct{}            // signalled by AskIfThere
	resized         chan struct{}            // signalled by SetTerminal
	pendingTerminal atomic.Pointer[Terminal] // stored by SetTerminal, and not yet applied
	lastInput       atomic.Int64             // when input was last read, in Unix milliseconds
	upload          atomic.Pointer[Upload]   // stored by FeedUpload, and not yet taken
	writing         atomic.Bool              // whether a write is in progress

	timer *time.Timer // limits each call of wait
	pacer pacer
	// idlePaused is true if the last wait did not count towards the idle timeout.
	idlePaused bool
	// nextProbe is when to check for a hang-up. It is zero unless input is being held.
	nextProbe time.Time

	// chunk is the input last taken from the backlog, and unread is the part of it
	// that has not been decoded.
	chunk, unread []byte
	uncountedKeys int // keys read but not yet counted against the rate limit
	decoder       decoder
	editor        editor
	// discarding is true while the rest of a line that is too long is being dropped.
	discarding bool
	// dropArrowsUntil is how many bytes had been received at the last call of DropArrows.
	dropArrowsUntil int64

	// endReason is the last error of Next that was meant for the player.
	endReason safe.Error

	form       *openForm // nil unless a form is open
	formsShown int

	screens int // how many times BeginScreen has been called
	// buttons holds the input of each button that this screen has had, and whether it still has it.
	buttons map[string]bool

	terminal   Terminal
	plain      bool
	canDraw    bool
	display    display
	out        bytes.Buffer  // output that has not been sent
	pooled     *bytes.Buffer // the entry of bufferPool whose memory out is using
	writeTimer *time.Timer   // aborts a write that takes longer than Limits.Stall
	writeErr   error         // the first write error, after which nothing is written
}

// New returns a Conn, and starts a goroutine that reads options.Input, if there
// is one, until it ends.
func New(options Options) *Conn {
	options.Limits.Line = min(cmp.Or(options.Limits.Line, MaxLine), MaxLine)
	c := &Conn{
		options: options,
		backlog: backlog{ready: make(chan struct{}, 1), oneEvent: options.Input == nil, trusted: options.Trusted},
		wake:    make(chan struct{}, 1),
		asked:   make(chan struct{}, 1),
		resized: make(chan struct{}, 1),
		timer:   time.NewTimer(0),
		pacer:   newPacer(options.Limits),
	}
	c.options.Output = watchedWriter{options.Output, &c.writing}
	if options.Errors != nil {
		c.options.Errors = watchedWriter{options.Errors, &c.writing}
	}
	c.lastInput.Store(time.Now().UnixMilli())
	c.applyTerminal(options.Terminal)
	if options.Input != nil {
		go c.backlog.fill(markLoneEscapes(options.Input))
	}
	return c
}

// Feed queues input for a Conn that has no Options.Input. It never blocks.
func (c *Conn) Feed(input []byte) { c.backlog.put(input, false) }

// DropInput discards what Feed has queued. The session finishes the line or key that
// it is handling, and reads none of the rest. It returns the number of bytes discarded.
func (c *Conn) DropInput() int64 { return c.backlog.drop() }

// Queued returns how many of the bytes given to Feed the session has yet to take.
func (c *Conn) Queued() int64 {
	received, removed := c.backlog.counts()
	return received - removed
}

// shutdownGrace is how long a cancelled session has to send its last output.
const shutdownGrace = time.Second

// Serve runs handler on the connection, sends any remaining output, and returns
// the handler's exit status. The caller must close the underlying connection.
func (c *Conn) Serve(ctx context.Context, handler Handler, client Client) int {
	defer c.EndWith(ctx)()
	c.applyPendingTerminal()
	status := handler(ctx, c, client)
	c.display.finish()
	c.flush()
	return status
}

// EndWith aborts the connection if it is still writing soon after ctx ends, unless stop
// is called first. This unblocks a session whose client has stopped reading. A session
// that is only slow to return is left alone, because others may share its connection.
func (c *Conn) EndWith(ctx context.Context) (stop func()) {
	if c.options.Abort == nil {
		return func() {}
	}
	done := make(chan struct{})
	stopWaiting := context.AfterFunc(ctx, func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(shutdownGrace):
				if c.writing.Load() {
					c.options.Abort()
				}
			}
		}
	})
	return func() {
		stopWaiting()
		close(done)
	}
}

// A watchedWriter sets writing for as long as each write lasts.
type watchedWriter struct {
	io.Writer
	writing *atomic.Bool
}

func (w watchedWriter) Write(p []byte) (int, error) {
	w.writing.Store(true)
	defer w.writing.Store(false)
	return w.Writer.Write(p)
}

// Wake makes Next return a Woken event. It never blocks, and several calls may
// result in a single event.
func (c *Conn) Wake() { signal(c.wake) }

// AskIfThere makes Next return a notice that shows that the server is running. It counts as
// input, never blocks, and several calls may result in a single notice.
func (c *Conn) AskIfThere() { signal(c.asked) }

// Idle returns the time since the player last typed.
func (c *Conn) Idle() time.Duration { return time.Since(time.UnixMilli(c.lastInput.Load())) }

// SetTerminal records a change to the client's terminal, such as a new size. It
// never blocks. If it is called several times before the session applies the
// change, the last call wins.
func (c *Conn) SetTerminal(t Terminal) {
	c.pendingTerminal.Store(&t)
	signal(c.resized)
}

// signal sends on a channel with a buffer of one, unless a signal is already
// waiting there.
func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// applyPendingTerminal applies the last terminal given to SetTerminal, and reports
// whether there was one to apply.
func (c *Conn) applyPendingTerminal() bool {
	t := c.pendingTerminal.Swap(nil)
	if t != nil {
		c.applyTerminal(*t)
	}
	return t != nil
}

// applyTerminal makes t the current terminal, and chooses the display for it.
func (c *Conn) applyTerminal(t Terminal) {
	if t.Stream != c.terminal.Stream { // the last stream may have left a line unfinished
		c.editor.clear()
		c.decoder, c.discarding = decoder{}, false
	}
	c.decoder.hasAlt = t.Raw
	newSocket := t.Socket != c.terminal.Socket
	c.terminal, c.canDraw = t, (t.Socket > 0 || t.movesCursor()) && !c.plain
	switch {
	case newSocket:
		c.useBrowser()
		c.resendForm()
	case t.Socket > 0: // the same WebSocket keeps its display
	case c.canDraw:
		c.useScreen()
	default:
		c.usePipe()
	}
	if b, isBrowser := c.display.(*browser); isBrowser {
		b.takesMarks = c.CanTap()
	}
}

func (c *Conn) useBrowser() {
	b, reused := c.display.(*browser)
	if !reused {
		b = &browser{out: &c.out}
	}
	b.takesMarks = c.CanTap()
	b.resendAll()
	c.display = b
}

func (c *Conn) useScreen() {
	s, reused := c.display.(*screen)
	if !reused {
		s = &screen{out: &c.out}
		if p, piped := c.display.(*pipe); piped && p.open && !p.answered {
			// The screen takes over the pipe's prompt, so that it is not shown twice.
			s.takeOverPrompt(p.shown)
		} else if piped {
			p.finish()
		}
	}
	s.carriageReturn = "\r"
	if c.terminal.CRLF {
		s.carriageReturn = "\r\x00"
	}
	s.resize(c.terminal.usableSize())
	s.colour, c.display = c.terminal.hasColour(), s
}

func (c *Conn) usePipe() {
	p, reused := c.display.(*pipe)
	if !reused {
		if c.display != nil {
			c.display.finish()
		}
		p = &pipe{out: &c.out}
	}
	p.echo, p.crlf, c.display = c.terminal.Raw, c.terminal.Raw || c.terminal.CRLF, p
	p.promptMark = c.terminal.PromptMark
}
