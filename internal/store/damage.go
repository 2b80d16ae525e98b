package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

// ErrDamaged is wrapped in the error for a SQLite file that is empty, cut short or corrupt.
var ErrDamaged = errors.New("it is damaged")

// SQLite's two checks, each of which stops at the first problem. The quick check reads every
// page. The full check also compares each index with its table, and takes several times as long.
const (
	quickCheck = `PRAGMA quick_check(1)`
	fullCheck  = `PRAGMA integrity_check(1)`
)

// minPageSize is SQLite's smallest page size, and so the size of the smallest database.
const minPageSize = 512

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w (%s)", ErrDamaged, fmt.Sprintf(format, args...))
}

// CheckSQLite returns an error unless a file is a whole Warren database. It is more thorough
// than the check in [OpenSQLite]. It does not change the file, which may be in use.
func CheckSQLite(ctx context.Context, path string) error { return checkFile(ctx, path, fullCheck) }

// checkFile looks for damage in a SQLite file without changing it. check is quickCheck or fullCheck.
func checkFile(ctx context.Context, path, check string) error {
	// Look at the size before SQLite opens the file. SQLite takes an empty file for a new
	// database, and deletes its write-ahead log, which may be all that is left of the data.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a file")
	case info.Size() == 0:
		return damaged("the file is empty")
	case info.Size() < minPageSize:
		return damaged("the file is cut short")
	}
	// A crash or a full disk can leave half a page at the end, which the log then completes.
	mayEndInsidePage := hasWriteAheadLog(path)

	db, err := openSQLite(path, readerOptions, 1)
	if err != nil {
		return err
	}
	defer db.Close()
	var pageSize, pages int64
	if err := db.QueryRowContext(ctx, `SELECT * FROM pragma_page_size, pragma_page_count`).Scan(&pageSize, &pages); err != nil {
		return translateCorrupt(err)
	}
	if info.Size()%pageSize != 0 && info.Size() < pages*pageSize && !mayEndInsidePage {
		return damaged("the file is cut short")
	}
	if err := runCheck(ctx, db, check); err != nil {
		return err
	}
	// A file is like this if all that it ever held was in a -wal file that has been lost.
	var hasTables bool
	err = db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'goose_db_version')`).Scan(&hasTables)
	if err == nil && !hasTables {
		return damaged("it has none of Warren's tables")
	}
	return err
}

func runCheck(ctx context.Context, db *sql.DB, check string) error {
	var report string
	if err := db.QueryRowContext(ctx, check).Scan(&report); err != nil {
		return translateCorrupt(err)
	}
	if report != "ok" {
		// The problem is on the last line, after a heading.
		return damaged("SQLite reports: %s", report[strings.LastIndex(report, "\n")+1:])
	}
	return nil
}

// translateCorrupt turns SQLite's errors for a corrupt file into [ErrDamaged], and returns any
// other error unchanged.
func translateCorrupt(err error) error {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_CORRUPT:
		return damaged("the file is cut short, or parts of it are overwritten")
	case sqlite3.SQLITE_NOTADB:
		return damaged("the file is not a database")
	}
	return err
}

// hasWriteAheadLog reports whether a database has a -wal file that is not empty.
func hasWriteAheadLog(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // SQLite puts the log beside the link's target
	}
	info, err := os.Stat(path + "-wal")
	return err == nil && info.Size() > 0
}

// isMissing reports whether nothing is at path, not even a broken link.
func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
