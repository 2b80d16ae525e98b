package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"warren/internal/fair"
)

// maxReaders is the number of connections in the reader pool.
const maxReaders = 4

// readTimeout limits how long a player waits for a query.
const readTimeout = 5 * time.Second

// maxWaitingReads is as many as the connections that a server allows by default.
const maxWaitingReads = 20_000

// A readerPool is a pool of database connections. It applies readTimeout to each query and
// counts failed queries. Clients take turns, and each runs one query at a time, so one
// client cannot keep every reader busy.
type readerPool struct {
	*sql.DB
	failures *failureCounter
	turns    *fair.Queue
	// statements holds a *sql.Stmt for the text of each query, or is nil if queries are not kept prepared.
	statements *sync.Map
}

func newReaderPool(db *sql.DB, failures *failureCounter) readerPool {
	return readerPool{db, failures, fair.NewQueue(fair.QueueOptions{Workers: maxReaders, MaxWaiting: maxWaitingReads}), nil}
}

// keepingStatements returns the same pool, but it prepares each query only once. It is for a few
// fixed queries that are run so often that parsing them would take most of the time.
func (p readerPool) keepingStatements() readerPool {
	p.statements = &sync.Map{}
	return p
}

func (p readerPool) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	if p.statements == nil {
		return p.DB.QueryContext(ctx, query, args...)
	}
	statement, found := p.statements.Load(query)
	if !found {
		// Closing the pool closes the statement, and any twin that another reader made at the same moment.
		prepared, err := p.PrepareContext(ctx, query) //nolint:sqlclosecheck // it is kept
		if err != nil {
			return nil, err
		}
		statement, _ = p.statements.LoadOrStore(query, prepared)
	}
	return statement.(*sql.Stmt).QueryContext(ctx, args...)
}

// A result is the rows of a query. Closing it ends the client's turn.
type result struct {
	*sql.Rows
	endTurn func()
}

func (r result) close() {
	_ = r.Close() // any error is also returned by Err
	r.endTurn()
}

// QueryContext runs a query. Pass its results to [scanAll].
func (p readerPool) QueryContext(ctx context.Context, query string, args ...any) (result, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	done, err := p.turns.Wait(ctx)
	if err != nil {
		cancel()
		return result{}, p.failures.count(err)
	}
	endTurn := func() {
		done(0)
		cancel()
	}
	rows, err := p.query(ctx, query, args) //nolint:rowserrcheck // scanAll and Scan check it
	if err != nil {
		endTurn()
		return result{}, p.failures.count(err)
	}
	return result{rows, endTurn}, nil
}

// A singleRow is the result of a query for one row, or the query's error.
type singleRow struct {
	result
	err error
}

// QueryRowContext runs a query for one row. The caller must call Scan.
func (p readerPool) QueryRowContext(ctx context.Context, query string, args ...any) singleRow {
	rows, err := p.QueryContext(ctx, query, args...)
	return singleRow{rows, err}
}

// Scan reads the row, as [sql.Row.Scan] does.
func (r singleRow) Scan(values ...any) error {
	if r.err != nil {
		return r.err
	}
	defer r.close()
	if !r.Next() {
		return cmp.Or(r.Err(), sql.ErrNoRows)
	}
	return r.Rows.Scan(values...)
}

// scanAll reads every row with scan, and closes rows. It takes the query's error as well, so
// that callers need only one error check.
func scanAll[Row any](rows result, err error, scan func(*sql.Rows, *Row) error) ([]Row, error) {
	if err != nil {
		return nil, err
	}
	defer rows.close()
	var all []Row
	for rows.Next() {
		var row Row
		if err := scan(rows.Rows, &row); err != nil {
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
