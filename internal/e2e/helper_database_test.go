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

// The tests of one server run again on nodes, where storetest gives PostgreSQL.
// Each data folder then has a database and a NATS of its own.
var backends sync.Map

type backend struct {
	database storetest.Database
	nats     string
}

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

// databaseFromOutside opens a server's database as another program would.
func databaseFromOutside(t testing.TB, data string) *sql.DB {
	t.Helper()
	return backendOf(t, data).database.Connect(t)
}

func storedValue[T string | int](t testing.TB, db *sql.DB, query string, args ...any) (value T) {
	t.Helper()
	playtest.Check(t, db.QueryRow(query, args...).Scan(&value))
	return value
}
