package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrationFiles embed.FS

// migrate applies the migrations that the database does not have yet.
func migrate(ctx context.Context, dialect goose.Dialect, readers, writer *sql.DB, options ...goose.ProviderOption) error {
	files, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return err
	}
	options = append(options, goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(migrationByDialect(15, "015_places", dialect)))
	migrator, err := goose.NewProvider(dialect, writer, files, options...)
	if err == nil {
		err = checkNotNewer(ctx, readers, migrator)
	}
	if err == nil {
		_, err = migrator.Up(ctx)
	}
	return err
}

// migrationByDialect returns a migration that needs different SQL on each database, as triggers
// do. It runs two files of a folder in one transaction: both.sql, and the one named for the dialect.
func migrationByDialect(version int64, folder string, dialect goose.Dialect) *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		for _, name := range []string{"both", string(dialect)} {
			statements, err := migrationFiles.ReadFile("migrations/" + folder + "/" + name + ".sql")
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
				return err
			}
		}
		return nil
	}
	return goose.NewGoMigration(version, &goose.GoFunc{RunTx: up}, nil)
}

// schemaVersion returns the number of the database's latest migration, which messages call
// its format. It returns 0 for a new database, which has no version table. Any other error
// is ignored too, because the caller's next query will report it.
func schemaVersion(ctx context.Context, db *sql.DB) (version int64) {
	_ = db.QueryRowContext(ctx, `SELECT MAX(version_id) FROM goose_db_version`).Scan(&version)
	return version
}

// checkNotNewer returns an error if the database has migrations that this release does not
// know. It only reads, so a rejected database is left untouched.
func checkNotNewer(ctx context.Context, db *sql.DB, migrator *goose.Provider) error {
	version := schemaVersion(ctx, db)
	known := migrator.ListSources()
	if latest := known[len(known)-1].Version; version > latest {
		return fmt.Errorf("it was made by a newer release of Warren (format %d; this release knows %d)", version, latest)
	}
	return nil
}
