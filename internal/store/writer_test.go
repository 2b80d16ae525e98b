package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func openWithAnn(t *testing.T) *Store {
	t.Helper()
	s := openFile(t, filepath.Join(t.TempDir(), "warren.db"))
	must(t, s.AddPlayer(t.Context(), "ann", Name{Text: "ann", UpperKey: "ann", LowerKey: "ann"}, "", ""))
	return s
}

// withoutWriter returns a store on the same database, whose writer goroutine is the test itself.
func withoutWriter(s *Store) *Store {
	return &Store{writer: s.writer, log: s.log, statements: map[string]*sql.Stmt{}}
}

// queueGames queues count of Ann's games, as if at the given time.
func queueGames(t *testing.T, s *Store, count int, at time.Time) {
	t.Helper()
	game := gameAfter(t, "", "ann", "e")
	game.Updated = at
	for i := range count {
		game.ID = fmt.Sprint(at.UnixNano(), " ", i)
		s.checkpoints.add(game, at)
	}
}

func wantGames(t *testing.T, s *Store, want int) {
	t.Helper()
	var stored int
	must(t, s.writer.QueryRow(`SELECT count(*) FROM games`).Scan(&stored))
	if stored != want {
		t.Errorf("%d games are stored, want %d", stored, want)
	}
}

func TestCheckpointsAreSavedInSmallCommitsAsTheyFallDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // the clock is pretend
		const commits = 4
		s := openWithAnn(t)
		for range commits {
			queueGames(t, s, checkpointsPerCommit, time.Now())
			time.Sleep(checkpointInterval / commits)
		}
		for i := range commits {
			synctest.Wait()
			wantGames(t, s, (i+1)*checkpointsPerCommit)
			time.Sleep(checkpointInterval / commits)
		}
	})
}

func TestAWriterThatIsBehindSavesMoreCheckpointsAtOnce(t *testing.T) {
	s := withoutWriter(openWithAnn(t))
	queueGames(t, s, maxBatch+1, time.Now().Add(-time.Minute))
	if wait := s.writeOldestCheckpoints(); wait > 0 {
		t.Errorf("it waits %v with a game overdue", wait)
	}
	wantGames(t, s, maxBatch)
}

func TestCheckpointsThatCannotBeWrittenAreKeptUntilTheyAreTooOld(t *testing.T) {
	unwritable, _ := openUnwritable(t)
	s := withoutWriter(unwritable)
	queueGames(t, s, 2*maxBatch, time.Now().Add(-2*checkpointRetryLimit))
	queueGames(t, s, 3, time.Now())
	for range 2 {
		wait := s.writeOldestCheckpoints()
		if kept := len(s.checkpoints.latest); wait != checkpointInterval || kept != 3 {
			t.Errorf("%d checkpoints are kept, to be tried in %v", kept, wait)
		}
	}
}

func TestABatchWaitsForOnlyOneTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, timeouts, results := withoutWriter(openWithAnn(t)), 0, make(chan error, 3)
		hanging := job{func(tx *transaction) error {
			<-tx.ctx.Done()
			timeouts++
			return tx.ctx.Err()
		}, results}
		s.runBatch([]job{hanging, hanging, hanging})
		for range cap(results) {
			if err := <-results; !errors.Is(err, context.DeadlineExceeded) || timeouts != 1 {
				t.Errorf("error %v after %d timeouts", err, timeouts)
			}
		}
	})
}

func TestACheckpointThatDoesNotFitDoesNotHoldBackOneThatDoes(t *testing.T) {
	s := withoutWriter(openWithAnn(t))
	small, large := gameAfter(t, "small", "ann", "e"), gameAfter(t, "large", "ann", "e")
	must(t, s.writeCheckpoints([]Game{small}))
	_, err := s.writer.Exec(`PRAGMA max_page_count = 1`)
	must(t, err)
	small.ID, large.Journal = "another", bytes.Repeat(large.Journal, 100_000)
	if err := s.writeCheckpoints([]Game{large, small}); !isTemporary(err) {
		t.Errorf("error %v, want a full disk", err)
	}
	wantGames(t, s, 2)
}

func TestAWriteThatIsWaitingWhenTheStoreClosesIsMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for range 10 { // the writer picks at random between the write and closing
			s, release, results := openWithAnn(t), make(chan struct{}), make(chan error)
			won := gameAfter(t, "g", "ann", "eee")
			for _, step := range []func() error{
				func() error { return s.write(t.Context(), func(*transaction) error { <-release; return nil }) },
				func() error { return s.Save(t.Context(), won) },
				s.Close,
			} {
				go func() { results <- step() }()
				synctest.Wait()
			}
			close(release)
			must(t, errors.Join(<-results, <-results, <-results))
		}
	})
}

func TestLaterTransactionsReuseAStatementEvenOnANewConnection(t *testing.T) {
	s := withoutWriter(openWithAnn(t))
	const query = `UPDATE players SET created = created + 1`
	update := func(tx *transaction) error {
		_, err := tx.exec(query)
		return err
	}
	must(t, s.commit(update))
	s.writer.SetMaxIdleConns(0) // closes the connection
	must(t, s.commit(update))
	// A transaction that runs the kept statement has no need of its text.
	s.statements["kept"] = s.statements[query]
	must(t, s.commit(func(tx *transaction) error {
		_, err := tx.exec("kept")
		return err
	}))
}
