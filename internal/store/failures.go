package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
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

// A readerPool counts the queries that fail.
type readerPool struct {
	*sql.DB
	failures *failures
}

func (p readerPool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := p.DB.QueryContext(ctx, query, args...)
	return rows, p.failures.count(err)
}

func (p readerPool) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	row := p.DB.QueryRowContext(ctx, query, args...)
	_ = p.failures.count(row.Err()) // Scan returns it
	return row
}
