package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"warren/games"
)

// These limit the memory that deferred games take, as deferredSize estimates it. The limit for
// each player stops one player from using up the whole allowance.
const (
	maxDeferredBytes          = 64 << 20
	maxDeferredBytesPerPlayer = 4 << 20
)

// retryBatch is the most deferred games that share one transaction.
const retryBatch = 64

// deferredGames holds the games whose save failed, until the writer goroutine can save them.
// The zero value is empty, and it is safe for concurrent use.
type deferredGames struct {
	mu            sync.Mutex // guards all the fields
	byID          map[string]*deferredGame
	bytes         int
	bytesByPlayer map[string]int
}

// A deferredGame never changes. A later state of the game replaces it.
type deferredGame struct {
	Game
	size int
}

// deferredSize estimates the memory that a game holds on to. It counts the level too, because
// a generated level may belong to this game alone.
func deferredSize(game Game) int {
	const overhead = 1 << 10
	return overhead + len(game.Journal) + len(game.Entry.Stored())
}

func (g Game) hasEnded() bool { return g.Status == games.Won || g.Status == games.Lost }

// add holds a game, unless it holds a later state of it already. It reports false if there
// is no room for the game, or if it holds a different ending of it.
func (d *deferredGames) add(game Game) bool {
	added := &deferredGame{game, deferredSize(game)}
	d.mu.Lock()
	defer d.mu.Unlock()
	growth := added.size
	held := d.byID[game.ID]
	switch {
	case held == nil:
	case held.hasEnded():
		return !game.hasEnded() || bytes.Equal(game.Journal, held.Journal)
	case !game.hasEnded() && game.before(held.Game):
		return true
	default:
		growth -= held.size
	}
	if d.bytes+growth > maxDeferredBytes || d.bytesByPlayer[game.PlayerID]+growth > maxDeferredBytesPerPlayer {
		return false
	}
	if held != nil {
		d.removeLocked(held)
	}
	if d.byID == nil {
		d.byID, d.bytesByPlayer = map[string]*deferredGame{}, map[string]int{}
	}
	d.byID[game.ID] = added
	d.bytes += added.size
	d.bytesByPlayer[game.PlayerID] += added.size
	return true
}

// remove drops the games, except any that a later state has replaced.
func (d *deferredGames) remove(list []*deferredGame) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, game := range list {
		if d.byID[game.ID] == game {
			d.removeLocked(game)
		}
	}
}

func (d *deferredGames) removeLocked(game *deferredGame) {
	delete(d.byID, game.ID)
	d.bytes -= game.size
	d.bytesByPlayer[game.PlayerID] -= game.size
	if d.bytesByPlayer[game.PlayerID] == 0 {
		delete(d.bytesByPlayer, game.PlayerID)
	}
}

// holdsEnding reports whether a game has been won, lost or given up, and is waiting to be saved.
func (d *deferredGames) holdsEnding(id string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byID[id] != nil && d.byID[id].Status != games.Playing
}

// holdsUnfinished reports whether a game that the player could resume is waiting to be saved.
func (d *deferredGames) holdsUnfinished(playerID string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.bytesByPlayer[playerID] == 0 {
		return false
	}
	for _, game := range d.byID {
		if game.PlayerID == playerID && game.Status == games.Playing && game.CanResume() {
			return true
		}
	}
	return false
}

// list returns the games, oldest first.
func (d *deferredGames) list() []*deferredGame {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.SortedFunc(maps.Values(d.byID), func(a, b *deferredGame) int { return a.Updated.Compare(b.Updated) })
}

// deferGames holds on to games whose save failed with cause, and returns the error for
// [Store.Save]. That wraps [ErrDeferred] only if every one of the games will be tried again.
func (s *Store) deferGames(list []Game, cause error) error {
	all := true
	for _, game := range list {
		if isTemporary(cause) && s.deferred.add(game) {
			continue
		}
		all = false
		if game.Status == games.Playing {
			s.Checkpoint(game) // the writer retries checkpoints for a while, whatever the error
		}
	}
	if !all {
		return cause
	}
	return fmt.Errorf("%w: %w", ErrDeferred, cause)
}

// retryDeferred tries again to save the deferred settings and games. It stops at the first
// temporary failure, so a database that does not answer delays the writer by only one timeout.
// Only the writer goroutine calls it.
func (s *Store) retryDeferred() error {
	if err := s.retrySettings(); err != nil {
		return err
	}
	for chunk := range slices.Chunk(s.deferred.list(), retryBatch) {
		if err := s.retryGames(chunk); err != nil {
			return err
		}
		s.runBatch(s.fillBatch(nil)) // so that a player who has just won does not wait for them all
	}
	return nil
}

// retryGames saves deferred games, and returns an error only for a temporary failure. A game
// that the database rejects is logged and dropped.
func (s *Store) retryGames(list []*deferredGame) error {
	err := s.commit(func(tx *transaction) error {
		for _, game := range list {
			if err := tx.saveGame(game.Game); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err == nil:
		s.log.Info("saved games that were waiting", "games", len(list))
	case isTemporary(err):
		return err
	case len(list) == 1:
		s.log.Error("gave up saving a game", "game", list[0].ID, "cause", err)
	default:
		// Try them one at a time, to find out which was rejected.
		for one := range slices.Chunk(list, 1) {
			if err := s.retryGames(one); err != nil {
				return err
			}
		}
	}
	s.deferred.remove(list)
	return nil
}

// retryDeferredLastTime is retryDeferred for a store that is closing. It logs what is lost.
func (s *Store) retryDeferredLastTime() {
	err := s.retryDeferred()
	if lostGames, lostOrders := len(s.deferred.list()), len(s.settings.snapshot()); lostGames+lostOrders > 0 {
		s.log.Error("stopping with games or teachers' orders unsaved", "games", lostGames, "orders", lostOrders, "cause", err)
	}
}

// isTemporary reports whether a write that failed with err may succeed later, unchanged. That
// is so if the disk is full or failing, or the database is locked, read-only or down.
func isTemporary(err error) bool {
	return isTemporaryOnSQLite(err) || isTemporaryOnPostgres(err) ||
		errors.Is(err, sql.ErrTxDone) // database/sql has rolled back a transaction that timed out
}
