package term

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"
)

// wait blocks until something happens. It returns the zero Event if there is
// nothing to report and Next should loop, as when a chunk of input has arrived.
func (c *Conn) wait(ctx context.Context, prompt Prompt) (_ Event, err error) {
	now := time.Now()
	if err := c.probe(prompt, now); err != nil {
		return Event{}, err
	}
	c.pacer.flooding = c.pacer.flooding && len(c.backlog.ready) > 0
	c.pacer.countKeys(c.uncountedKeys, now)
	c.uncountedKeys = 0
	if prompt.Hold || prompt.Watching || c.idlePaused {
		c.pacer.resetIdle(now)
	}
	c.idlePaused = prompt.Hold || prompt.Watching

	// Choose what to wait for. A nil channel is never selected.
	ready, resized, asked, until := c.backlog.ready, c.resized, c.asked, c.pacer.idleDeadline()
	inputPaused := now.Before(c.pacer.resumeAt)
	if inputPaused { // the client is over the rate limit
		ready, resized, asked, until = nil, nil, nil, c.pacer.resumeAt
	}
	if prompt.Hold {
		ready, inputPaused, until = nil, true, now.Add(interruptPollInterval)
	}
	c.timer.Stop()
	if !until.IsZero() {
		c.timer.Reset(until.Sub(now))
	}

	var woken, wasAsked, timedOut, changed bool
	c.releaseBuffer()
	select {
	case <-ctx.Done():
	case <-c.wake:
		woken = true
	case <-asked:
		wasAsked = true
	case <-c.timer.C:
		timedOut = true
	case <-resized:
		changed = true
	case <-ready:
		changed, err = true, c.takeChunk()
	}
	c.acquireBuffer()

	switch {
	case woken:
		return Event{Kind: Woken}, nil
	case wasAsked:
		c.noteInput(time.Now())
		c.uncountedKeys += redrawCost
		return Event{Kind: Noticed, Text: "Warren is here."}, nil
	case timedOut && !inputPaused && !prompt.Watching && len(ready) == 0: // a player with input in the backlog is not idle
		return c.pacer.idleTimeout()
	case changed && err == nil: // apply a change of terminal before the input that followed it
		return c.resize(), nil
	}
	return Event{}, err
}

const probeInterval = time.Second

// probe checks for a hang-up if [Options.ProbeHangUp] calls for it, and returns the
// error of a failed write. It writes a space, which disturbs neither a person nor a
// program that reads lines of JSON. The first write to a closed socket succeeds, so it
// takes two probes to notice a hang-up.
func (c *Conn) probe(prompt Prompt, now time.Time) error {
	switch {
	case !prompt.Hold || !c.options.ProbeHangUp:
		c.nextProbe = time.Time{}
	case c.nextProbe.IsZero():
		c.nextProbe = now.Add(probeInterval)
	case !now.Before(c.nextProbe) && c.backlog.hasEnded():
		c.nextProbe = now.Add(probeInterval)
		c.write(c.options.Output, []byte{' '})
	}
	return c.writeErr
}

// interruptPollInterval is how often input is searched for Ctrl-C while
// [Prompt.Hold] is set.
const interruptPollInterval = 200 * time.Millisecond

// skipToInterrupt reports whether the waiting input contains Ctrl-C. If it does,
// everything typed before the Ctrl-C is dropped, as a terminal would drop it.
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

// resize applies a pending change of terminal. It returns a Resized event, or the
// zero Event if there was no change.
func (c *Conn) resize() Event {
	if !c.applyPendingTerminal() {
		return Event{}
	}
	c.uncountedKeys += redrawCost
	return Event{Kind: Resized}
}

// redrawCost is how many keys a full redraw counts as, against the rate limit.
const redrawCost = 50

// takeChunk moves the next chunk of input from the backlog to c.unread.
func (c *Conn) takeChunk() (err error) {
	c.chunk, err = c.backlog.take(c.chunk[:0])
	c.unread = c.chunk
	c.noteInput(time.Now())
	if errors.Is(err, io.EOF) && c.editor.length > 0 { // submit a last line that has no line ending
		c.unread = []byte{'\r'}
		return nil
	}
	return err
}

// noteInput records that the player is not idle.
func (c *Conn) noteInput(now time.Time) {
	c.pacer.resetIdle(now)
	c.lastInput.Store(now.UnixMilli())
}
