package term

import (
	"fmt"
	"time"

	"warren/internal/text/safe"

	"golang.org/x/time/rate"
)

// MaxLine is the most characters that x/term can hold in a line.
const MaxLine = 4096

// Limits bound what one connection can cost. A zero limit is none, or for
// Line, MaxLine.
type Limits struct {
	Line  int           // characters in a line
	Rate  int           // keys read in a second; more wait their turn
	Idle  time.Duration // without input
	Stall time.Duration // blocked on a write
}

// A pace spaces a connection's input out, and notices when there is none.
type pace struct {
	limiter *rate.Limiter // nil where there is no limit
	// resume is when more input may be taken.
	resume time.Time
	// exceeded is set while input comes faster than the limit.
	exceeded bool

	idle   time.Duration
	heard  time.Time
	warned bool
}

func newPace(limits Limits) pace {
	p := pace{idle: limits.Idle, heard: time.Now()}
	if limits.Rate > 0 {
		p.limiter = rate.NewLimiter(rate.Limit(limits.Rate), max(limits.Rate, chunkSize))
	}
	return p
}

// spend pays for at most a chunk of keys that have been read.
func (p *pace) spend(keys int, now time.Time) {
	if p.limiter != nil && keys > 0 {
		p.resume = now.Add(p.limiter.ReserveN(now, min(keys, chunkSize)).DelayFrom(now))
		p.exceeded = p.resume.After(now)
	}
}

func (p *pace) hear(now time.Time) { p.heard, p.warned = now, false }

// notice is how long before the end an idle player is warned.
func (p *pace) notice() time.Duration { return min(time.Minute, p.idle/2) }

// idleAt is when the player is next warned or dropped, or zero for never.
func (p *pace) idleAt() time.Time {
	switch {
	case p.idle == 0:
		return time.Time{}
	case p.warned:
		return p.heard.Add(p.idle)
	}
	return p.heard.Add(p.idle - p.notice())
}

func (p *pace) idled() (Event, error) {
	if p.warned {
		return Event{}, safe.Errorf("Nothing was typed for %s, so the connection is closed.", inWords(p.idle))
	}
	p.warned = true
	return Event{Kind: Noticed, Text: fmt.Sprintf("Are you still there? Press Enter within %s to stay connected.", inWords(p.notice()))}, nil
}

func inWords(d time.Duration) string {
	switch {
	case d == time.Minute:
		return "a minute"
	case d%time.Minute == 0:
		return fmt.Sprintf("%d minutes", d/time.Minute)
	}
	return fmt.Sprintf("%g seconds", d.Seconds())
}
