package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"time"
)

const (
	// noteEvery bounds what a crash takes from a game in progress.
	noteEvery = 2 * time.Second
	noteLife  = 10 * time.Minute
	// writeTimeout is how long a player waits on a database that does not answer.
	writeTimeout = 5 * time.Second
	maxBatch     = 256
)

var errClosed = errors.New("the database is closed")

// A job is one change. It may run again, and then only the last run counts.
type job struct {
	change func(*transaction) error
	done   chan error // has room for the answer
}

// A transaction prepares each statement once, for all the jobs that share it.
type transaction struct {
	tx       *sql.Tx
	ctx      context.Context
	failures *failures
	prepared map[string]*sql.Stmt
	levels   map[string]bool // hashes that are known to be stored
}

// exec returns the number of rows changed.
func (tx *transaction) exec(query string, args ...any) (int64, error) {
	statement := tx.prepared[query]
	if statement == nil {
		var err error
		if statement, err = tx.tx.PrepareContext(tx.ctx, query); err != nil {
			return 0, tx.failures.count(err)
		}
		tx.prepared[query] = statement
	}
	result, err := statement.ExecContext(tx.ctx, args...)
	if err != nil {
		return 0, tx.failures.count(err)
	}
	return result.RowsAffected()
}

func (tx *transaction) queryRow(query string, args ...any) *sql.Row {
	return tx.tx.QueryRowContext(tx.ctx, query, args...)
}

// write returns once the change is committed. It goes ahead even if ctx is
// cancelled, since a player who has gone still wants their game kept.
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

// change runs one statement, which must change a row.
func (s *Store) change(ctx context.Context, query string, args ...any) error {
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

// writeAll is the one writer. Jobs that wait together share a commit.
func (s *Store) writeAll() {
	defer close(s.closed)
	ticker := time.NewTicker(noteEvery)
	defer ticker.Stop()
	for {
		select {
		case first := <-s.jobs:
			s.run(s.gather([]job{first}))
		case <-ticker.C:
			s.writeNotes()
		case <-s.closing:
			s.writeNotes()
			return
		}
	}
}

// gather adds the jobs that are waiting to a batch.
func (s *Store) gather(batch []job) []job {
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

// run blames a failure on the job that caused it, and tries the others again.
func (s *Store) run(batch []job) {
	for len(batch) > 0 {
		culprit := -1
		err := s.commit(func(tx *transaction) error {
			for i, j := range batch {
				if err := j.change(tx); err != nil {
					culprit = i
					return err
				}
			}
			return nil
		})
		if lostDeadlock(err) {
			continue
		}
		if culprit < 0 {
			for _, j := range batch {
				j.done <- err
			}
			return
		}
		batch[culprit].done <- err
		batch = slices.Delete(batch, culprit, culprit+1)
	}
}

func (s *Store) commit(change func(*transaction) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return s.failures.count(err)
	}
	if err := change(&transaction{tx, ctx, &s.failures, map[string]*sql.Stmt{}, map[string]bool{}}); err != nil {
		_ = tx.Rollback() // the first error is the one that matters
		return err
	}
	return s.failures.count(tx.Commit())
}

// Checkpoint has a game in progress written within a few seconds. It never blocks.
func (s *Store) Checkpoint(game Game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !game.before(s.notes[game.ID]) {
		s.notes[game.ID] = game
	}
}

// writeNotes tries what it fails to write again next time, for a while.
func (s *Store) writeNotes() {
	s.mu.Lock()
	notes := slices.Collect(maps.Values(s.notes))
	clear(s.notes)
	s.mu.Unlock()
	for some := range slices.Chunk(notes, maxBatch) {
		answers := make(chan error, len(some))
		batch := make([]job, len(some))
		for i, game := range some {
			batch[i] = job{func(tx *transaction) error { return tx.saveGame(game) }, answers}
		}
		s.run(batch)
		var cause error
		for range some {
			cause = cmp.Or(cause, <-answers)
		}
		if cause != nil {
			s.log.Error("cannot save a game in progress", "cause", cause)
			for _, game := range some {
				if time.Since(game.Updated) < noteLife {
					s.Checkpoint(game) // those that were written lose nothing by it
				}
			}
		}
		s.run(s.gather(nil)) // a player who has just won need not wait for all of these
	}
}
