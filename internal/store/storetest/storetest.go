// Package storetest gives tests a real database. It alone chooses which kind.
package storetest

import (
	"database/sql"
	"log/slog"
	"path/filepath"
	"testing"

	"warren/internal/store" //nolint:depguard // the rule is for the store, and this is its test helper
)

// A Database is the path of a database that lasts as long as a test.
type Database string

// New names an empty database.
func New(tb testing.TB) Database { return Database(filepath.Join(tb.TempDir(), "warren.db")) }

// TryOpen opens the store, which is closed when the test ends.
func (d Database) TryOpen(tb testing.TB) (*store.Store, error) {
	s, err := store.OpenSQLite(tb.Context(), string(d), slog.New(slog.NewTextHandler(tb.Output(), nil)))
	if err == nil {
		tb.Cleanup(func() { _ = s.Close() })
	}
	return s, err
}

// Open is TryOpen for a database that must open.
func (d Database) Open(tb testing.TB) *store.Store {
	tb.Helper()
	s, err := d.TryOpen(tb)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// Exec runs a statement behind the store's back.
func (d Database) Exec(tb testing.TB, statement string, args ...any) {
	tb.Helper()
	db, err := sql.Open("sqlite", string(d))
	if err != nil {
		tb.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(tb.Context(), statement, args...); err != nil {
		tb.Fatal(err)
	}
}
