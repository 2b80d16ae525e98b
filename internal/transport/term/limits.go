package term

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"warren/internal/fair"
	"warren/internal/text/safe"
)

// MaxLine is the most characters that x/term can hold in a line.
const MaxLine = 4096

// Limits bound the resources that one connection can use. Zero means no limit,
// except that a zero Line means MaxLine.
type Limits struct {
	Line  int           // characters in a line
	Rate  int           // keys read in a second; faster input waits
	Idle  time.Duration // time without input before the player is disconnected
	Stall time.Duration // time that a write may block before the connection is aborted
}

// A pacer enforces a connection's input rate limit and its idle timeout.
type pacer struct {
	limiter *rate.Limiter // nil if there is no rate limit
	// commands limits commands, which cost far more than the keys that ask for them.
	commands *rate.Limiter
	// resumeAt is the earliest time at which more input may be read.
	resumeAt time.Time
	// flooding is true from when input arrives faster than the limit until all of it has been read.
	flooding     bool
	eventsInTurn int

	idle      time.Duration // the idle timeout, or 0 for none
	lastInput time.Time     // when the idle timeout last restarted
	warned    bool          // whether the player has been warned since lastInput
}

func newPacer(limits Limits) pacer {
	p := pacer{idle: limits.Idle, lastInput: time.Now(), commands: fair.Rate{}.NewLimiter()}
	if limits.Rate > 0 {
		p.limiter = rate.NewLimiter(rate.Limit(limits.Rate), max(limits.Rate, chunkSize))
		p.commands = rate.NewLimiter(max(rate.Limit(limits.Rate)/keysPerCommand, 1), commandBurst)
	}
	return p
}

// A connection may run commandBurst commands at once, and after that one for every
// keysPerCommand keys of its rate limit.
const (
	commandBurst   = 20
	keysPerCommand = 50
)

// countKeys counts keys that have been read against the rate limit, and updates
// resumeAt. One call counts at most chunkSize keys.
func (p *pacer) countKeys(keys int, now time.Time) {
	if p.limiter != nil && keys > 0 {
		p.resumeAt = now.Add(p.limiter.ReserveN(now, min(keys, chunkSize)).DelayFrom(now))
		p.flooding = p.flooding || p.resumeAt.After(now)
	}
}

func (p *pacer) resetIdle(now time.Time) { p.lastInput, p.warned = now, false }

// warningTime returns how long before the idle timeout the player is warned.
func (p *pacer) warningTime() time.Duration { return min(time.Minute, p.idle/2) }

// idleDeadline returns when an idle player is next warned or disconnected, or the
// zero time if there is no idle timeout.
func (p *pacer) idleDeadline() time.Time {
	switch {
	case p.idle == 0:
		return time.Time{}
	case p.warned:
		return p.lastInput.Add(p.idle)
	}
	return p.lastInput.Add(p.idle - p.warningTime())
}

// idleTimeout handles a passed idleDeadline. It returns a warning the first time,
// and an error that ends the session the second time.
func (p *pacer) idleTimeout() (Event, error) {
	if p.warned {
		return Event{}, safe.Errorf("Nothing was typed for %s, so the connection is closed.", formatDuration(p.idle))
	}
	p.warned = true
	return Event{Kind: Noticed, Text: fmt.Sprintf("Are you still there? Press Enter within %s to stay connected.", formatDuration(p.warningTime()))}, nil
}

// formatDuration formats d for a sentence, as in "a minute" or "30 seconds".
func formatDuration(d time.Duration) string {
	switch {
	case d == time.Minute:
		return "a minute"
	case d%time.Minute == 0:
		return fmt.Sprintf("%d minutes", d/time.Minute)
	}
	return fmt.Sprintf("%g seconds", d.Seconds())
}
