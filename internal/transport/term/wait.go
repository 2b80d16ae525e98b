package term

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"
)

// wait blocks until there is an event, or input for Next to look at.
func (c *Conn) wait(ctx context.Context, prompt Prompt) (_ Event, err error) {
	now := time.Now()
	c.pace.spend(c.unpaid, now)
	c.unpaid = 0
	if prompt.Hold || prompt.Watching || c.excused {
		c.pace.hear(now)
	}
	c.excused = prompt.Hold || prompt.Watching
	ready, resized, until := c.backlog.ready, c.resized, c.pace.idleAt()
	held := now.Before(c.pace.resume)
	if held {
		ready, resized, until = nil, nil, c.pace.resume
	}
	if prompt.Hold {
		ready, held, until = nil, true, now.Add(interruptCheck)
	}
	if c.timer.Stop(); !until.IsZero() {
		c.timer.Reset(until.Sub(now))
	}

	var woken, timeUp, changed bool
	c.lendBuffer()
	select {
	case <-ctx.Done():
	case <-c.wake:
		woken = true
	case <-c.timer.C:
		timeUp = true
	case <-resized:
		changed = true
	case <-ready:
		changed, err = true, c.takeChunk()
	}
	c.borrowBuffer()

	switch {
	case woken:
		return Event{Kind: Woken}, nil
	case timeUp && !held && !prompt.Watching && len(ready) == 0: // input that waits its turn is no idleness
		return c.pace.idled()
	case changed && err == nil: // a change of terminal that came before input applies to it
		return c.resize(), nil
	}
	return Event{}, err
}

// interruptCheck is how often held input is searched for Ctrl-C.
const interruptCheck = 200 * time.Millisecond

// skipToInterrupt drops what was typed before a waiting Ctrl-C, as a terminal
// does, and reports whether there is one.
func (c *Conn) skipToInterrupt() bool {
	if at := bytes.IndexByte(c.unread, byte(keyInterrupt)); at >= 0 {
		c.unread = c.unread[at:]
		return true
	}
	if c.backlog.skipPast(byte(keyInterrupt)) {
		c.unread = []byte{byte(keyInterrupt)}
		return true
	}
	return false
}

func (c *Conn) resize() Event {
	if !c.adoptLatest() {
		return Event{}
	}
	c.unpaid += redrawCost
	return Event{Kind: Resized}
}

// redrawCost is what a whole redraw counts as, in keys.
const redrawCost = 50

func (c *Conn) takeChunk() (err error) {
	c.chunk, err = c.backlog.take(c.chunk[:0])
	c.unread = c.chunk
	now := time.Now()
	c.pace.hear(now)
	c.heard.Store(now.UnixMilli())
	if errors.Is(err, io.EOF) && c.editor.length > 0 { // a last line with no line end
		c.unread = []byte{'\r'}
		return nil
	}
	return err
}
