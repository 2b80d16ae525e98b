package store

import (
	"context"
	"errors"
	"sync/atomic"
)

// ErrorCount returns the number of reads and writes that have failed since the store was opened.
func (s *Store) ErrorCount() int { return int(s.failures.Load()) }

type failureCounter struct{ atomic.Int64 }

// count counts err as a failure and returns it unchanged. It does not count nil, or a
// cancelled context, which only means that the caller stopped waiting.
func (f *failureCounter) count(err error) error {
	if err != nil && !errors.Is(err, context.Canceled) {
		f.Add(1)
	}
	return err
}
