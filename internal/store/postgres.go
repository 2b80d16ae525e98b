package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// connectTimeout applies where the URL has no connect_timeout.
const connectTimeout = 3 * time.Second

// undoAbandoned has PostgreSQL undo what a node left half done as it vanished, whose locks would hold up the rest.
var undoAbandoned = map[string]string{"idle_in_transaction_session_timeout": writeTimeout.String()}

func openPostgres(ctx context.Context, url string, connections int, settings map[string]string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	maps.Copy(config.RuntimeParams, settings)
	db := limited(stdlib.OpenDB(*config), connections)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// OpenPostgres opens a database that exists, migrating it as need be. Any
// number of servers may do so at once.
func OpenPostgres(ctx context.Context, url string, log *slog.Logger) (_ *Store, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot use the database: %w", err)
		}
	}()
	readers, err := openPostgres(ctx, url, maxReaders, nil)
	if err != nil {
		return nil, err
	}
	writer, err := openPostgres(ctx, url, 1, undoAbandoned)
	if err != nil {
		return nil, errors.Join(err, readers.Close())
	}
	// Whoever migrates second asks for the lock once a second, for ten minutes.
	turns, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err == nil {
		err = migrate(ctx, goose.DialectPostgres, readers, writer, goose.WithSessionLocker(turns))
	}
	if err != nil {
		return nil, errors.Join(err, readers.Close(), writer.Close())
	}
	return start(readers, writer, log), nil
}

// CheckEmpty returns the error that CopyToPostgres would, for a database that is out of reach or in use.
func CheckEmpty(ctx context.Context, url string) error {
	s, err := OpenPostgres(ctx, url, slog.Default())
	if err != nil {
		return err
	}
	defer s.Close()
	return refuseUsed(ctx, s.writer)
}

// CopyToPostgres copies a SQLite file into an empty database: all of it or, on an error, nothing.
func CopyToPostgres(ctx context.Context, path, url string) ([]Count, error) {
	from, err := OpenSQLite(ctx, path, slog.Default())
	if err != nil {
		return nil, err
	}
	defer from.Close()
	to, err := OpenPostgres(ctx, url, slog.Default())
	if err != nil {
		return nil, err
	}
	defer to.Close()
	return copyTables(ctx, from.readers.DB, to.writer)
}

// CopyPostgres writes a consistent copy of a database, which it only reads, as a SQLite file.
func CopyPostgres(ctx context.Context, url, path string) (err error) {
	from, err := openPostgres(ctx, url, 1, nil)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := OpenSQLite(ctx, path, slog.Default())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	if theirs, ours := format(ctx, from), format(ctx, to.writer); theirs == 0 {
		return errors.New("it holds no server's data")
	} else if theirs != ours {
		return fmt.Errorf("it is in format %d, and this release has %d: use the release that the server runs", theirs, ours)
	}
	_, err = copyTables(ctx, from, to.writer)
	return err
}

// lostDeadlock reports whether PostgreSQL undid a transaction so that another node's could go on.
func lostDeadlock(err error) bool {
	const deadlockDetected = "40P01"
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == deadlockDetected
}

// Unreachable reports whether an error means that the database is down or silent, not that it refused something.
func Unreachable(err error) bool {
	const stoppingOrStarting = "57P"
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	_, unconnected := errors.AsType[*pgconn.ConnectError](err)
	_, cut := errors.AsType[*net.OpError](err)
	return unconnected || cut || (refused && strings.HasPrefix(refusal.Code, stoppingOrStarting)) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, driver.ErrBadConn)
}
