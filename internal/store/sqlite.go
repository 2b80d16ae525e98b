package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"warren/internal/play/catalog"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

const (
	busyTimeout = "_pragma=busy_timeout(3000)"
	// With synchronous(FULL), a commit survives a power cut as well as a crash.
	writerOptions = busyTimeout + "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)&_txlock=immediate"
	readerOptions = busyTimeout + "&mode=ro"
)

func openSQLite(path, options string, connections int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	return limitConnections(db, connections), nil
}

// OpenSQLite opens a database file, creating it if necessary, and applies any missing migrations.
func OpenSQLite(ctx context.Context, path string, games catalog.Games, log *slog.Logger) (_ *Store, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot use the database %s: %w", path, err)
		}
	}()
	// Create the file here, because SQLite would make it readable by everyone.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		_ = file.Close()
	}
	readers, err := openSQLite(path, readerOptions, maxReaders)
	if err != nil {
		return nil, err
	}
	writer, err := openSQLite(path, writerOptions, 1)
	if err != nil {
		return nil, errors.Join(err, readers.Close())
	}
	if err := migrate(ctx, goose.DialectSQLite3, readers, writer); err != nil {
		return nil, errors.Join(err, readers.Close(), writer.Close())
	}
	return start(readers, writer, games, log), nil
}
