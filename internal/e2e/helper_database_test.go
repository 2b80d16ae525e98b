package e2e

import (
	"database/sql"
	"path/filepath"
	"sync"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/servicetest"
	"warren/internal/testkit/storetest"
)

// backends maps each data folder to its backend when the tests run on PostgreSQL, so that a restarted
// server finds its data again.
var backends sync.Map

// A backend is a server's database and, on PostgreSQL, the URL of its NATS server.
type backend struct {
	database storetest.Database
	nats     string
}

// backendOf returns a data folder's backend. On PostgreSQL, the first call creates a database and starts
// NATS.
func backendOf(t testing.TB, data string) backend {
	t.Helper()
	if !storetest.OnPostgres() {
		return backend{database: storetest.Database(filepath.Join(data, "warren.db"))}
	}
	if known, ok := backends.Load(data); ok {
		return known.(backend)
	}
	made := backend{storetest.NewPostgres(t), servicetest.NATS(t).URL}
	backends.Store(data, made)
	t.Cleanup(func() { backends.Delete(data) })
	return made
}

func (b backend) flags() []string {
	if b.nats == "" {
		return nil
	}
	return []string{"--database", string(b.database), "--nats", b.nats}
}

// openDatabase opens the database of a data folder directly, as another program would.
func openDatabase(t testing.TB, data string) *sql.DB {
	t.Helper()
	return backendOf(t, data).database.Connect(t)
}

// storedValue runs a query that returns one value.
func storedValue[T string | int](t testing.TB, db *sql.DB, query string, args ...any) (value T) {
	t.Helper()
	playtest.Check(t, db.QueryRow(query, args...).Scan(&value))
	return value
}
