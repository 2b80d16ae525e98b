package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"
)

// Failures is how many reads and writes the database has failed.
func (s *Store) Failures() int { return int(s.failures.Load()) }

type failures struct{ atomic.Int64 }

// count passes an error on. A caller who has gone is no fault of the database.
func (f *failures) count(err error) error {
	if err != nil && !errors.Is(err, context.Canceled) {
		f.Add(1)
	}
	return err
}

// readTimeout is how long a player waits on a database that does not answer.
const readTimeout = 5 * time.Second

// inTime gives a context that lasts out its term, since rows are read after their query returns.
func inTime(ctx context.Context) context.Context {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	context.AfterFunc(ctx, cancel)
	return ctx
}

// A readerPool limits queries' time, and counts those that fail.
type readerPool struct {
	*sql.DB
	failures *failures
}

func (p readerPool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := p.DB.QueryContext(inTime(ctx), query, args...)
	return rows, p.failures.count(err)
}

func (p readerPool) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	row := p.DB.QueryRowContext(inTime(ctx), query, args...)
	_ = p.failures.count(row.Err()) // Scan returns it
	return row
}
