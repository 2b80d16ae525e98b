package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// maxReaders is the number of connections in the reader pool.
const maxReaders = 4

// readTimeout limits how long a player waits for a query.
const readTimeout = 5 * time.Second

// A readerPool is a connection pool that applies readTimeout to each query and counts failed queries.
type readerPool struct {
	*sql.DB
	failures *failureCounter
}

func (p readerPool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := p.DB.QueryContext(withReadTimeout(ctx), query, args...)
	return rows, p.failures.count(err)
}

func (p readerPool) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	row := p.DB.QueryRowContext(withReadTimeout(ctx), query, args...)
	_ = p.failures.count(row.Err()) // the caller gets this error from Scan
	return row
}

// withReadTimeout returns a context that expires after readTimeout. It returns no cancel
// function, because the context must stay alive while the rows are read, after the query has
// returned.
func withReadTimeout(ctx context.Context) context.Context {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	context.AfterFunc(ctx, cancel)
	return ctx
}

// scanAll reads every row with scan, and closes rows. It takes the query's error as well, so
// that callers need only one error check.
func scanAll[Row any](rows *sql.Rows, err error, scan func(*sql.Rows, *Row) error) ([]Row, error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []Row
	for rows.Next() {
		var row Row
		if err := scan(rows, &row); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// translateNoRows turns [sql.ErrNoRows] into [ErrNotFound], and returns any other error unchanged.
func translateNoRows(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
