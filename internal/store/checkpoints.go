package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"
)

const (
	// checkpointInterval is how often checkpoints are saved and deferred writes are retried.
	// It limits how much of a game in progress a crash can lose.
	checkpointInterval = 2 * time.Second
	// checkpointRetryLimit is the age at which a checkpoint that cannot be saved is dropped.
	checkpointRetryLimit = 10 * time.Minute
)

// Checkpoint queues a game in progress, to be saved within a few seconds. Only the latest
// state of each game stays in the queue. Checkpoint never waits for the database.
func (s *Store) Checkpoint(game Game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !game.before(s.checkpoints[game.ID]) {
		s.checkpoints[game.ID] = game
	}
}

// writeCheckpoints saves the queued checkpoints, and queues again those that it cannot. It stops at the
// first temporary failure, so a database that does not answer delays the writer by only one timeout.
// Only the writer goroutine calls it.
func (s *Store) writeCheckpoints() {
	s.mu.Lock()
	waiting := slices.Collect(maps.Values(s.checkpoints))
	clear(s.checkpoints)
	s.mu.Unlock()
	for len(waiting) > 0 {
		count := min(len(waiting), maxBatch)
		if err := s.commitCheckpoints(waiting[:count]); err != nil {
			s.log.Error("cannot save a game in progress", "cause", err)
			if isTemporary(err) {
				count = len(waiting)
			}
			for _, game := range waiting[:count] {
				if time.Since(game.Updated) < checkpointRetryLimit {
					s.Checkpoint(game) // harmless for the games that were saved
				}
			}
		}
		waiting = waiting[count:]
		// Run waiting jobs between commits, so that a player who has just won does not wait
		// for every checkpoint.
		s.runBatch(s.fillBatch(nil))
	}
}

// commitCheckpoints saves games in one transaction. It leaves out any that fail, and returns the first error.
func (s *Store) commitCheckpoints(list []Game) (err error) {
	results := make(chan error, len(list))
	batch := make([]job, len(list))
	for i, game := range list {
		batch[i] = job{func(tx *transaction) error { return tx.saveGame(game) }, results}
	}
	s.runBatch(batch)
	for range list {
		err = cmp.Or(err, <-results)
	}
	return err
}

// Save saves the games in one transaction, and returns when it is committed. Saving a game
// twice, or saving an earlier state after a later one, changes nothing.
//
// If the disk is full or the database is down, Save holds the games in memory to be saved
// later, and returns [ErrDeferred]. Any other error means that they may be lost: the database
// rejected them, or too many games are waiting already.
func (s *Store) Save(ctx context.Context, list ...Game) error {
	// Drop the checkpoints that this save makes out of date.
	s.mu.Lock()
	for _, game := range list {
		if !game.before(s.checkpoints[game.ID]) {
			delete(s.checkpoints, game.ID)
		}
	}
	s.mu.Unlock()
	if err := s.write(ctx, func(tx *transaction) error { return tx.saveGames(list) }); err != nil {
		return s.deferGames(list, err)
	}
	return nil
}
