package datadir

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"warren/internal/store"
)

func (d Dir) addressFile() string { return filepath.Join(d.Path, "address") }

// SaveAddress records the address at which teachers reach the web pages, for commands that print links.
func (d Dir) SaveAddress(address string) error {
	return os.WriteFile(d.addressFile(), []byte(address+"\n"), 0o600)
}

// Address returns what the last server gave to [Dir.SaveAddress]. It is empty if that is not known.
func (d Dir) Address() string {
	text, _ := os.ReadFile(d.addressFile())
	return strings.TrimSpace(string(text))
}

// StoredTeachers returns the teachers in the database, if there is one. It changes nothing.
func (d Dir) StoredTeachers(ctx context.Context) ([]store.Teacher, error) {
	switch {
	case d.Postgres != "":
		return store.TeachersInPostgres(ctx, d.Postgres)
	case d.HasSQLite():
		return store.TeachersInSQLite(ctx, d.SQLiteFile())
	}
	return nil, nil
}
