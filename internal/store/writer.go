package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"
)

const (
	// writeTimeout limits both the wait for the writer to accept a job and each transaction,
	// so that a player is not left waiting for a database that does not answer.
	writeTimeout = 5 * time.Second
	// maxBatch is the most jobs that share one transaction.
	maxBatch = 256
	// maxClashRetries is how many times a batch is run again after a clash with another node.
	maxClashRetries = 3
)

var errClosed = errors.New("the database is closed")

// A job is one write, waiting for the writer goroutine. Its change function runs again if
// the transaction is rolled back and retried, and only the last run takes effect.
type job struct {
	change func(*transaction) error
	done   chan error // receives the result; buffered, so the writer never blocks
}

// A transaction is a database transaction that a batch of jobs shares.
type transaction struct {
	tx       *sql.Tx
	ctx      context.Context
	failures *failureCounter
	kept     map[string]*sql.Stmt // the store's statements, by query text
	used     map[string]*sql.Stmt // those that this transaction has run
	levels   map[string]bool      // hashes of the levels that are known to be saved
}

// exec runs a statement and returns the number of rows that it changed. The store keeps every
// query prepared, so its text must not be built from values.
func (tx *transaction) exec(query string, args ...any) (int64, error) {
	statement, err := tx.statement(query)
	if err != nil {
		return 0, tx.failures.count(err)
	}
	tx.used[query] = statement
	result, err := statement.ExecContext(tx.ctx, args...)
	if err != nil {
		return 0, tx.failures.count(err)
	}
	return result.RowsAffected()
}

// statement returns a query's statement, and prepares one only if the query is new to the store.
func (tx *transaction) statement(query string) (*sql.Stmt, error) {
	if used := tx.used[query]; used != nil {
		return used, nil
	}
	if kept := tx.kept[query]; kept != nil {
		return tx.tx.StmtContext(tx.ctx, kept), nil
	}
	return tx.tx.PrepareContext(tx.ctx, query)
}

func (tx *transaction) queryRow(query string, args ...any) *sql.Row {
	return tx.tx.QueryRowContext(tx.ctx, query, args...)
}

// query runs a query whose rows the caller must give to [scanAll].
func (tx *transaction) query(query string, args ...any) (result, error) {
	rows, err := tx.tx.QueryContext(tx.ctx, query, args...) //nolint:rowserrcheck // scanAll checks it
	return result{Rows: rows, endTurn: func() {}}, err
}

// write runs change on the writer goroutine, and returns when it has been committed or has
// failed. It goes ahead even if ctx is cancelled, because a player who has disconnected
// still wants their game saved.
func (s *Store) write(ctx context.Context, change func(*transaction) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	j := job{change, make(chan error, 1)}
	select {
	case s.jobs <- j:
		return <-j.done
	case <-s.closed:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// writeOne runs and commits a single statement. It returns [ErrNotFound] if no row was changed.
func (s *Store) writeOne(ctx context.Context, query string, args ...any) error {
	var changed int64
	err := s.write(ctx, func(tx *transaction) (err error) {
		changed, err = tx.exec(query, args...)
		return err
	})
	if err == nil && changed == 0 {
		return ErrNotFound
	}
	return err
}

// writeLoop is the writer goroutine. It runs jobs in batches until the store is closed. At
// intervals, it retries deferred writes and saves checkpoints.
func (s *Store) writeLoop() {
	defer close(s.closed)
	retry, checkpoint := time.NewTimer(checkpointInterval), time.NewTimer(checkpointInterval)
	for {
		select {
		case first := <-s.jobs:
			s.runBatch(s.fillBatch([]job{first}))
		case <-retry.C:
			_ = s.retryDeferred() // whatever failed is still deferred
			retry.Reset(checkpointInterval)
		case <-checkpoint.C:
			checkpoint.Reset(s.writeOldestCheckpoints())
		case <-s.closing:
			s.runBatch(s.fillBatch(nil))
			s.retryDeferredLastTime()
			s.writeLastCheckpoints()
			return
		}
	}
}

// fillBatch appends the jobs that are already waiting to batch, up to maxBatch. It never blocks.
func (s *Store) fillBatch(batch []job) []job {
	for len(batch) < maxBatch {
		select {
		case next := <-s.jobs:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

// runBatch runs the jobs in one transaction and sends each its result. If a job fails, that
// job gets the error and the rest are retried without it. After a clash, the whole batch
// is retried, up to maxClashRetries times. From then on, a clash is like any other error.
// If the transaction times out, every job fails. Otherwise each could take a timeout of its own.
func (s *Store) runBatch(batch []job) {
	retries := 0
	for len(batch) > 0 {
		failed := -1 // the job that is to blame, if one is
		err := s.commit(func(tx *transaction) error {
			for i, j := range batch {
				if err := j.change(tx); err != nil {
					if tx.ctx.Err() == nil {
						failed = i
					}
					return err
				}
			}
			return nil
		})
		if isClash(err) && retries < maxClashRetries {
			retries++
			continue
		}
		if failed < 0 {
			for _, j := range batch {
				j.done <- err
			}
			return
		}
		batch[failed].done <- err
		batch = slices.Delete(batch, failed, failed+1)
	}
}

// commit runs change in a new transaction and commits it, or rolls it back if change fails.
func (s *Store) commit(change func(*transaction) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return s.failures.count(err)
	}
	used := map[string]*sql.Stmt{}
	if err := change(&transaction{tx, ctx, &s.failures, s.statements, used, map[string]bool{}}); err != nil {
		_ = tx.Rollback() // the first error is the one that matters
		return err
	}
	if err := tx.Commit(); err != nil {
		return s.failures.count(err)
	}
	// A statement that outlives its transaction can only be prepared now that the writer's connection is free.
	for query := range used {
		if s.statements[query] == nil {
			s.statements[query], _ = s.writer.PrepareContext(ctx, query) // if this fails, the next transaction prepares its own
		}
	}
	return nil
}
