package fair

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

// A Rate allows Burst units at once, and after that PerSecond units each second. The
// zero Rate is no limit.
type Rate struct {
	PerSecond float64
	Burst     int
}

// Every returns the rate that allows burst units at once, and after that one in each interval.
func Every(interval time.Duration, burst int) Rate {
	return Rate{PerSecond: 1 / interval.Seconds(), Burst: burst}
}

// NewLimiter returns a limiter for the rate, with its whole burst available.
func (r Rate) NewLimiter() *rate.Limiter {
	if r == (Rate{}) {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst)
}

// A Pace limits how often each connection may do one kind of thing.
type Pace struct{ limiters *PerConnection[*rate.Limiter] }

// NewPace returns a pace that gives every connection the same rate.
func NewPace(r Rate) Pace { return Pace{NewPerConnection(r.NewLimiter)} }

// Try calls act if the connection in ctx is within the pace, and otherwise returns
// refusal. A call counts against the pace only if act succeeds.
func (p Pace) Try(ctx context.Context, refusal error, act func() error) error {
	return Try(p.limiters.Of(ctx), refusal, act)
}

// Try is like [Pace.Try], for a limiter that belongs to something other than a connection.
func Try(limiter *rate.Limiter, refusal error, act func() error) error {
	now := time.Now()
	token := limiter.ReserveN(now, 1)
	err := refusal
	if token.DelayFrom(now) == 0 {
		err = act()
	}
	if err != nil {
		token.CancelAt(now)
	}
	return err
}
