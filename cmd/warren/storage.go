package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"warren/internal/store"
)

// storage is the flags that say where a server's data is.
type storage struct {
	folders
	Database databaseURL `env:"WARREN_DATABASE" placeholder:"URL" help:"A PostgreSQL database, as postgres://USER:PASSWORD@HOST/NAME (SQLite, in the data folder)."`
}

// A databaseURL names a PostgreSQL database. The empty one is SQLite, in the data folder.
type databaseURL string

// Validate is called by the flag parser. It never repeats the URL, which may hold a password.
func (d databaseURL) Validate() error {
	if u, err := url.Parse(string(d)); d != "" && (err != nil || (u.Scheme != "postgres" && u.Scheme != "postgresql")) {
		return errors.New("must be like postgres://USER:PASSWORD@HOST/NAME, with any @, /, # or % in the password percent-encoded")
	}
	return nil
}

func (s storage) open(ctx context.Context, log *slog.Logger) (*store.Store, error) {
	if s.Database == "" {
		return store.OpenSQLite(ctx, s.database(), log)
	}
	return store.OpenPostgres(ctx, string(s.Database), log)
}

func (f folders) hasSQLite() bool {
	_, err := os.Stat(f.database())
	return !errors.Is(err, fs.ErrNotExist)
}

// place is the URL without its secrets.
func (d databaseURL) place() string {
	u, err := url.Parse(string(d))
	if err != nil {
		return "PostgreSQL"
	}
	return fmt.Sprintf("%s on PostgreSQL at %s", strings.TrimPrefix(u.Path, "/"), u.Host)
}
