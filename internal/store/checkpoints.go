package store

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"
)

const (
	// checkpointInterval is how soon a checkpoint is due to be saved, and how often deferred writes are
	// retried. While the database keeps up, it limits how much of a game in progress a crash can lose.
	checkpointInterval = 2 * time.Second
	// checkpointsPerCommit is the most in one commit while the writer keeps up. It is small, because
	// a win waits for the commit that is under way, and on one core so does a move.
	checkpointsPerCommit = 64
	// checkpointRetryLimit is the age at which a checkpoint that cannot be saved is dropped.
	checkpointRetryLimit = 10 * time.Minute
)

// Checkpoint queues a game in progress, to be saved within a few seconds. Only the latest
// state of each game stays in the queue. Checkpoint never waits for the database.
func (s *Store) Checkpoint(game Game) { s.checkpoints.add(game, time.Now()) }

// writeOldestCheckpoints saves the games that have waited longest in one commit, and returns how long
// to wait before the next. The commit is larger if the writer has fallen behind. Only the writer
// goroutine calls it.
func (s *Store) writeOldestCheckpoints() time.Duration {
	count := min(max(s.checkpoints.countDue(time.Now()), checkpointsPerCommit), maxBatch)
	if err := s.writeCheckpoints(s.checkpoints.take(count)); isTemporary(err) {
		return checkpointInterval // the failure may have been slow, so leave time for jobs
	}
	return s.checkpoints.untilDue(time.Now())
}

// writeLastCheckpoints saves the whole queue, for a store that is closing. It stops at the first
// temporary failure, so a database that does not answer delays it by only one timeout.
func (s *Store) writeLastCheckpoints() {
	for list := range slices.Chunk(s.checkpoints.take(math.MaxInt), maxBatch) {
		if isTemporary(s.writeCheckpoints(list)) {
			return
		}
	}
}

// writeCheckpoints saves games in one transaction, leaving out any that fail. After a
// failure, it queues the games again and returns the first error.
func (s *Store) writeCheckpoints(list []Game) (err error) {
	results := make(chan error, len(list))
	batch := make([]job, len(list))
	for i := range list {
		batch[i] = job{func(tx *transaction) error { return tx.saveGame(list[i]) }, results}
	}
	s.runBatch(batch)
	for range list {
		err = cmp.Or(err, <-results)
	}
	if err == nil {
		return nil
	}
	s.log.Error("cannot save a game in progress", "cause", err)
	for _, game := range list {
		s.Checkpoint(game) // harmless for the games that were saved
	}
	s.checkpoints.dropOlderThan(time.Now().Add(-checkpointRetryLimit))
	return err
}

// Save saves the games in one transaction, and returns when it is committed. Saving a game
// twice, or saving an earlier state after a later one, changes nothing.
//
// If the disk is full or the database is down, Save holds the games in memory to be saved
// later, and returns [ErrDeferred]. Any other error means that they may be lost: the database
// rejected them, or too many games are waiting already.
func (s *Store) Save(ctx context.Context, list ...Game) error {
	s.checkpoints.drop(list)
	if err := s.write(ctx, func(tx *transaction) error { return tx.saveGames(list) }); err != nil {
		return s.deferGames(list, err)
	}
	return nil
}
