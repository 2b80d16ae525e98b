package fair

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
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
	if limiter.TokensAt(now) < 1 {
		return refusal
	}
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

// longestWait is the most that [Wait] makes a client wait.
const longestWait = 30 * time.Second

// Wait takes a cost from a limiter, and waits until that is paid off. It returns [ErrBusy] at
// once if the wait would be too long, and gives up if ctx ends or the client disconnects.
func Wait(ctx context.Context, limiter *rate.Limiter, cost int) (err error) {
	now := time.Now()
	tokens := limiter.ReserveN(now, min(cost, limiter.Burst()))
	switch delay := tokens.DelayFrom(now); {
	case delay == 0:
		return nil
	case delay > longestWait:
		err = ErrBusy
	default:
		select {
		case <-time.After(delay):
			return nil
		case <-ctx.Done():
			err = ctx.Err()
		case <-connectionOf(ctx).disconnected():
			err = errGone
		}
	}
	tokens.Cancel()
	return err
}

// maxLimiters bounds the memory of [Limiters]. The least recently used is forgotten, which
// changes nothing if it has filled up again.
const maxLimiters = 10_000

// Limiters holds a limiter for each player, class or other thing that has an ID, whichever
// connections use it. It is safe for concurrent use.
type Limiters struct {
	rate Rate
	byID *lru.Cache[string, *rate.Limiter]
}

// NewLimiters returns limiters that all have the same rate.
func NewLimiters(r Rate) Limiters {
	byID, _ := lru.New[string, *rate.Limiter](maxLimiters) // fails only for a size below 1
	return Limiters{r, byID}
}

// Of returns the limiter for an ID.
func (l Limiters) Of(id string) *rate.Limiter {
	if limiter, known := l.byID.Get(id); known {
		return limiter
	}
	added := l.rate.NewLimiter()
	if first, known, _ := l.byID.PeekOrAdd(id, added); known {
		return first
	}
	return added
}
