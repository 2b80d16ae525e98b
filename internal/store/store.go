// Package store keeps players and their games in a database.
//
// Its SQL is what SQLite and PostgreSQL have in common, but for that of leases.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

const maxReaders = 4

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = errors.New("not found")

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	readers  readerPool
	writer   *sql.DB
	failures failures
	log      *slog.Logger

	jobs    chan job
	closing chan struct{}
	closed  chan struct{}
	stop    sync.Once

	mu    sync.Mutex // guards notes
	notes map[string]Game
}

func start(readers, writer *sql.DB, log *slog.Logger) *Store {
	s := &Store{
		writer: writer, log: log,
		jobs: make(chan job), closing: make(chan struct{}), closed: make(chan struct{}),
		notes: map[string]Game{},
	}
	s.readers = readerPool{readers, &s.failures}
	go s.writeAll()
	return s
}

// Close writes the games in progress and closes the database. It may be called twice.
func (s *Store) Close() error {
	s.stop.Do(func() { close(s.closing) })
	<-s.closed
	return errors.Join(s.readers.Close(), s.writer.Close())
}

func limited(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func migrate(ctx context.Context, dialect goose.Dialect, readers, writer *sql.DB, options ...goose.ProviderOption) error {
	files, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(dialect, writer, files, append(options, goose.WithDisableGlobalRegistry(true))...)
	if err == nil {
		err = refuseNewer(ctx, readers, migrator)
	}
	if err == nil {
		_, err = migrator.Up(ctx)
	}
	return err
}

// format is 0 for a new database, which has no such table. Whatever comes next reports any other fault.
func format(ctx context.Context, db *sql.DB) (version int64) {
	_ = db.QueryRowContext(ctx, `SELECT MAX(version_id) FROM goose_db_version`).Scan(&version)
	return version
}

// refuseNewer only reads, so a database that it refuses is left untouched.
func refuseNewer(ctx context.Context, db *sql.DB, migrator *goose.Provider) error {
	version := format(ctx, db)
	known := migrator.ListSources()
	if latest := known[len(known)-1].Version; version > latest {
		return fmt.Errorf("it was made by a newer release of Warren (format %d; this release knows %d)", version, latest)
	}
	return nil
}

// collect reads all of a query's rows.
func collect[Row any](rows *sql.Rows, err error, scan func(*sql.Rows, *Row) error) ([]Row, error) {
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

func found(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
