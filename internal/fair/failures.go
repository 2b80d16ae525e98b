package fair

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// A [FailureLog] writes up to failuresAtOnce lines, and after those one in each failureInterval.
const (
	failuresAtOnce  = 20
	failureInterval = 10 * time.Second
)

// A FailureLog writes failed log-ins to the server's log, at a rate that guessers cannot raise.
// It is safe for concurrent use.
type FailureLog struct {
	log   *slog.Logger
	limit *rate.Limiter
	// leftOut counts the failures since the last one that was logged.
	leftOut atomic.Int64
}

// NewFailureLog returns a FailureLog with an allowance of its own.
func NewFailureLog(log *slog.Logger) *FailureLog {
	return &FailureLog{log: log, limit: rate.NewLimiter(rate.Every(failureInterval), failuresAtOnce)}
}

// Warn logs a failure, with the number that were left out before it, unless it must be left out too.
func (f *FailureLog) Warn(message string, details ...slog.Attr) {
	if !f.limit.Allow() {
		f.leftOut.Add(1)
		return
	}
	f.log.LogAttrs(context.Background(), slog.LevelWarn, message, append(details, slog.Int64("left_out", f.leftOut.Swap(0)))...)
}
