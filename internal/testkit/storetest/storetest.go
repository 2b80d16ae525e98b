// Package storetest creates real, temporary databases for tests. A test calls [New] for an
// empty [Database], and [Database.Open] for a store on it.
//
// New uses SQLite, unless the environment variable WARREN_TEST_POSTGRES holds the URL of a
// PostgreSQL server on which to create databases. The same tests can therefore run on both.
package storetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/play/catalog"
	"warren/internal/store"
)

// A Database is the path or URL of a database that lasts as long as a test.
type Database string

// OnPostgres reports whether [New] creates PostgreSQL databases.
func OnPostgres() bool { return postgresServer() != "" }

func postgresServer() Database { return Database(os.Getenv("WARREN_TEST_POSTGRES")) }

// New returns an empty database.
func New(tb testing.TB) Database {
	tb.Helper()
	if OnPostgres() {
		return NewPostgres(tb)
	}
	return NewSQLite(tb)
}

// NewSQLite returns the path of a SQLite file that does not exist yet.
func NewSQLite(tb testing.TB) Database { return Database(filepath.Join(tb.TempDir(), "warren.db")) }

// NewPostgres creates an empty PostgreSQL database, or skips the test if there is no server.
func NewPostgres(tb testing.TB) Database {
	tb.Helper()
	if !OnPostgres() {
		tb.Skip("needs WARREN_TEST_POSTGRES")
	}
	address, err := url.Parse(string(postgresServer()))
	if err != nil {
		tb.Fatal(err)
	}
	address.Path = "warren_test_" + strings.ToLower(rand.Text())
	postgresServer().Exec(tb, `CREATE DATABASE `+address.Path)
	tb.Cleanup(func() { postgresServer().Exec(tb, `DROP DATABASE `+address.Path+` WITH (FORCE)`) })
	return Database(address.String())
}

func (d Database) isPostgres() bool { return strings.HasPrefix(string(d), "postgres://") }

// TryOpen opens a store on the database. The store is closed when the test ends.
func (d Database) TryOpen(tb testing.TB) (*store.Store, error) {
	open := store.OpenSQLite
	if d.isPostgres() {
		open = store.OpenPostgres
	}
	s, err := open(tb.Context(), string(d), catalog.Default(), slog.New(slog.NewTextHandler(tb.Output(), nil)))
	if err == nil {
		tb.Cleanup(func() { _ = s.Close() })
	}
	return s, err
}

// Open is like TryOpen, but fails the test on an error.
func (d Database) Open(tb testing.TB) *store.Store {
	tb.Helper()
	s, err := d.TryOpen(tb)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// Connect opens a direct SQL connection that bypasses the store. It is closed when the test ends.
func (d Database) Connect(tb testing.TB) *sql.DB {
	tb.Helper()
	driver, source := "sqlite", string(d)+"?_pragma=busy_timeout(60000)"
	if d.isPostgres() {
		driver, source = "pgx", string(d)
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		tb.Fatal(err)
	}
	db.SetMaxOpenConns(1)
	tb.Cleanup(func() { _ = db.Close() })
	return db
}

// Exec runs one statement on a direct connection. It may be called from a cleanup function.
func (d Database) Exec(tb testing.TB, statement string, args ...any) {
	tb.Helper()
	db := d.Connect(tb)
	defer db.Close()
	if _, err := db.ExecContext(context.WithoutCancel(tb.Context()), statement, args...); err != nil {
		tb.Fatal(err)
	}
}
