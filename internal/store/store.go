// Package store saves players, games, scores, classes and assignments in a SQLite or
// PostgreSQL database. It holds the SQL and the migrations; callers check who may do what.
//
// [OpenSQLite] and [OpenPostgres] migrate a database and return a [Store]. The Store's
// methods are grouped by subject, in files such as players.go, games.go and classes.go. They
// reach the database in one of three ways:
//
//   - Reads use a small pool of connections (reader.go).
//   - Writes go to a single goroutine, which commits all waiting writes in one transaction
//     (writer.go). A method that writes returns after the commit.
//   - [Store.Checkpoint] queues a game in progress, which the same goroutine saves a little
//     later (checkpoints.go).
//
// If a game or a teacher's order cannot be written, as on a full disk, the store holds it in
// memory and the same goroutine retries it (deferred.go and settings.go). A SQLite file is
// checked for damage before it is opened (damage.go).
//
// The functions in copy.go copy a whole database, for a backup or for a move to PostgreSQL.
//
// The same SQL runs on both databases, except in leases.go, which needs PostgreSQL, and in triggers.
// Times are stored as Unix milliseconds, except in the chat table. To change the schema, add a file to the
// migrations folder. Never edit a migration that has been released.
package store

import (
	"database/sql"
	"errors"
	"log/slog"
	"sync"

	"warren/internal/play/catalog"
)

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = errors.New("not found")

// ErrDeferred is wrapped around the error of a write that failed, but that the store has
// kept in memory and will try again.
var ErrDeferred = errors.New("not saved yet")

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	readers     readerPool
	markReaders readerPool // the same connections, for the queries that are run for each mark
	writer      *sql.DB
	failures    failureCounter
	games       catalog.Games // restores the levels that are read; nil is enough for a store that only copies rows
	log         *slog.Logger

	jobs      chan job      // unbuffered; writeLoop receives from it
	closing   chan struct{} // closed to ask writeLoop to stop
	closed    chan struct{} // closed when writeLoop has stopped
	closeOnce sync.Once

	statements map[string]*sql.Stmt // prepared for the writer, by query text; only writeLoop uses them

	checkpoints checkpointQueue
	deferred    deferredGames
	settings    unsavedSettings
}

// start returns a Store for a migrated database, and starts its writer goroutine.
func start(readers, writer *sql.DB, games catalog.Games, log *slog.Logger) *Store {
	s := &Store{
		writer: writer, games: games, log: log,
		jobs: make(chan job), closing: make(chan struct{}), closed: make(chan struct{}),
		statements: map[string]*sql.Stmt{},
	}
	s.readers = newReaderPool(readers, &s.failures)
	s.markReaders = s.readers.keepingStatements()
	go s.writeLoop()
	return s
}

// Close makes a last attempt to save any deferred writes and checkpoints, and closes the
// database. It is safe to call more than once.
func (s *Store) Close() error {
	s.closeOnce.Do(func() { close(s.closing) })
	<-s.closed
	return errors.Join(s.readers.Close(), s.writer.Close())
}

func limitConnections(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
