package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"warren/internal/text/styled"
)

// noticeableLag is the p99 lag above which the report warns that the load tester's own
// delays affect the timings.
const noticeableLag = 20 * time.Millisecond

// A tally collects the timings and failures of all the clients in a run. It is safe for concurrent use.
type tally struct {
	timeout  time.Duration
	received atomic.Int64 // bytes

	mu sync.Mutex // guards the fields below
	// The histograms are in microseconds. lag is how late clients woke for actions that were due.
	logins, moves, lag    *hdrhistogram.Histogram
	firstLogin, lastLogin time.Time
	failures              map[string]Cause // by name
}

func newTally(timeout time.Duration) *tally {
	times := func() *hdrhistogram.Histogram { return hdrhistogram.New(1, (48 * time.Hour).Microseconds(), 3) }
	return &tally{timeout: timeout, logins: times(), moves: times(), lag: times(), failures: map[string]Cause{}}
}

// record adds the time since due to one of the tally's histograms.
func (t *tally) record(times *hdrhistogram.Histogram, due time.Time) {
	took := time.Since(due)
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = times.RecordValue(took.Microseconds()) // no run is long enough to exceed the histogram's range
}

func (t *tally) loggedIn(due time.Time) {
	t.record(t.logins, due)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lastLogin = time.Now()
	if t.firstLogin.IsZero() || due.Before(t.firstLogin) {
		t.firstLogin = due
	}
}

func (t *tally) fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	name := causeOf(err)
	// If the load tester itself stalled for over half the timeout, the answer may have come
	// in time. Blame this machine's CPU, not the server.
	if stuck := time.Duration(t.lag.Max()) * time.Microsecond; name == causeNoAnswer && stuck > t.timeout/2 {
		name = outOfCPU
	}
	cause := t.failures[name]
	t.failures[name] = Cause{Name: name, Clients: cause.Clients + 1, Example: cmp.Or(cause.Example, styled.Clean(detailOf(err)))}
}

func (t *tally) progress() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	failed := 0
	for _, cause := range t.failures {
		failed += cause.Clients
	}
	return fmt.Sprintf("%d log-ins, %d moves, p99 %.1f ms, %d failed", t.logins.TotalCount(), t.moves.TotalCount(), latencyOf(t.moves).P99, failed)
}

func (t *tally) report(r *run) Report {
	t.mu.Lock()
	defer t.mu.Unlock()
	report := Report{
		Scenario: r.Scenario, Transport: r.Transport, Clients: r.Clients, Seconds: r.elapsed.Seconds(),
		Logins: t.logins.TotalCount(), LoginTime: latencyOf(t.logins), Moves: t.moves.TotalCount(), MoveTime: latencyOf(t.moves),
		Bytes: r.received, Lag: latencyOf(t.lag), Causes: []Cause{}, Shortages: []Cause{},
	}
	if report.Logins > 0 {
		report.LoginsPerSecond = float64(report.Logins) / t.lastLogin.Sub(t.firstLogin).Seconds()
	}
	if report.Moves > 0 {
		report.MovesPerSecond = float64(report.Moves) / report.Seconds
	}
	for _, name := range slices.Sorted(maps.Keys(t.failures)) {
		if cause := t.failures[name]; name == outOfDescriptors || name == outOfPorts || name == outOfCPU {
			report.Shortages = append(report.Shortages, cause)
		} else {
			report.Causes, report.Failures = append(report.Causes, cause), report.Failures+cause.Clients
		}
	}
	if _, known := t.failures[outOfCPU]; !known && report.Lag.P99 > milliseconds(noticeableLag.Microseconds()) {
		example := fmt.Sprintf("it ran %.0f ms late at p99, which is part of the times above", report.Lag.P99)
		report.Shortages = append(report.Shortages, Cause{Name: outOfCPU, Example: example})
	}
	return report
}

func latencyOf(times *hdrhistogram.Histogram) Latency {
	return Latency{P50: milliseconds(times.ValueAtQuantile(50)), P99: milliseconds(times.ValueAtQuantile(99)), Max: milliseconds(times.Max())}
}

func milliseconds(microseconds int64) float64 { return float64(microseconds) / 1000 }
