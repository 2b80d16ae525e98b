package controls

import "time"

// Stopwatch returns a game's playing time, counted on from a start. It leaves
// out what pausedFor, if set, grows by.
func Stopwatch(from time.Duration, pausedFor func() time.Duration) func() time.Duration {
	if pausedFor == nil {
		pausedFor = func() time.Duration { return 0 }
	}
	began, pausedBefore := time.Now(), pausedFor()
	return func() time.Duration { return from + time.Since(began) - (pausedFor() - pausedBefore) }
}
