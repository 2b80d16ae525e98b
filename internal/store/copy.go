package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
)

// tables lists every table that a backup holds. Each comes after the tables that it
// refers to, so copying in this order satisfies the foreign keys. Invitations are left
// out, because a server makes one as it starts, and that must not stop its database counting as empty.
// So is board_counts, which SQLite's triggers fill as bests is copied.
var tables = []string{
	"players", "player_keys", "levels", "games", "attempt_counts", "bests", "switches", "classes", "students", "assignments", "extensions",
	"team_games", "team_players", "published", "published_looks",
	"class_shares", "class_rosters",
	"student_records", "former_students", "merged_players",
	"overrides",
	"hand_ins", "gradings", "graded_games",
	"logouts",
	"teachers", "teacher_passes", "teacher_logins",
}

// tablesWithChat lists every table that holds users' data.
var tablesWithChat = slices.Concat(tables, []string{"chat"})

// pauseCounting turns off PostgreSQL's trigger on bests until the end of the transaction, which must
// copy board_counts too. The trigger slows down with each change that one transaction makes to a count.
const pauseCounting = `SET LOCAL warren.copying = 'on'`

// During a copy, an INSERT is sent once it holds this many rows or this many bytes of text.
const (
	maxInsertRows  = 100
	maxInsertBytes = 8 << 20
)

// A TableCount is the number of rows that were copied from one table.
type TableCount struct {
	Table string
	Rows  int
}

// CheckEmpty returns an error if a PostgreSQL database cannot be opened or already holds
// data. It is the same error that [CopyToPostgres] would return.
func CheckEmpty(ctx context.Context, url string) error {
	s, err := OpenPostgres(ctx, url, nil, slog.Default())
	if err != nil {
		return err
	}
	defer s.Close()
	return checkTablesEmpty(ctx, s.writer)
}

// CopyToPostgres copies a SQLite file into an empty PostgreSQL database. If it fails, nothing is copied.
func CopyToPostgres(ctx context.Context, path, url string) ([]TableCount, error) {
	from, err := OpenSQLite(ctx, path, nil, slog.Default())
	if err != nil {
		return nil, err
	}
	defer from.Close()
	to, err := OpenPostgres(ctx, url, nil, slog.Default())
	if err != nil {
		return nil, err
	}
	defer to.Close()
	return copyTables(ctx, from.readers.DB, to.writer, pauseCounting, slices.Concat(tablesWithChat, []string{"board_counts"}))
}

// CopyFromPostgres writes a consistent copy of a PostgreSQL database to a SQLite file at path,
// without its chat. It only reads the source.
func CopyFromPostgres(ctx context.Context, url, path string) (err error) {
	from, err := openPostgres(ctx, url, 1, noSetUp)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := OpenSQLite(ctx, path, nil, slog.Default())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	sourceVersion, releaseVersion := schemaVersion(ctx, from), schemaVersion(ctx, to.writer)
	if sourceVersion == 0 {
		return errors.New("it holds no server's data")
	}
	if sourceVersion != releaseVersion {
		return fmt.Errorf("it is in format %d, and this release has %d: use the release that the server runs", sourceVersion, releaseVersion)
	}
	_, err = copyTables(ctx, from, to.writer, noSetUp, tables)
	return err
}

// CopySQLite writes a consistent copy of a SQLite file to another file, without its chat. The
// source may be in use.
func CopySQLite(ctx context.Context, from, to string) error {
	db, err := openSQLite(from, readerOptions, 1)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, to)
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return eraseChat(ctx, to)
}

// copyTables copies a snapshot of some of source's tables into an empty database, in one transaction
// that begins with the statement setUp.
func copyTables(ctx context.Context, source, empty *sql.DB, setUp string, tables []string) ([]TableCount, error) {
	if err := checkTablesEmpty(ctx, empty); err != nil {
		return nil, err
	}
	from, err := source.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer from.Rollback() //nolint:errcheck // it only read
	to, err := empty.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer to.Rollback() //nolint:errcheck // it does nothing after a commit
	if _, err := to.ExecContext(ctx, setUp); err != nil {
		return nil, err
	}

	counts := make([]TableCount, len(tables))
	for i, table := range tables {
		counts[i].Table = table
		if counts[i].Rows, err = copyTable(ctx, from, to, table); err != nil {
			return nil, fmt.Errorf("cannot copy %s: %w", table, err)
		}
	}
	return counts, to.Commit()
}

func checkTablesEmpty(ctx context.Context, db *sql.DB) error {
	for _, table := range tablesWithChat {
		var used bool
		if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM `+table+`)`).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the database is not empty: it has %s", table)
		}
	}
	return nil
}

func copyTable(ctx context.Context, from, to *sql.Tx, table string) (copied int, err error) {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return 0, err
	}
	pending := insertBatch{table: table, columns: columns}
	for ; rows.Next(); copied++ {
		if pending.full() {
			if err := pending.flush(ctx, to); err != nil {
				return 0, err
			}
		}
		if err := pending.add(rows); err != nil {
			return 0, err
		}
	}
	if err := rows.Err(); err != nil || copied == 0 {
		return 0, err
	}
	return copied, pending.flush(ctx, to)
}

// An insertBatch collects rows for one INSERT statement.
type insertBatch struct {
	table   string
	columns []*sql.ColumnType
	values  []any
	bytes   int
}

func (batch *insertBatch) full() bool {
	return len(batch.values) >= maxInsertRows*len(batch.columns) || batch.bytes >= maxInsertBytes
}

// add appends the current row to the batch. It scans each value as its column's declared
// type, because SQLite stores a boolean as a number.
func (batch *insertBatch) add(rows *sql.Rows) error {
	row := make([]any, len(batch.columns))
	for i, column := range batch.columns {
		switch column.DatabaseTypeName() {
		case "BOOLEAN", "BOOL":
			row[i] = new(sql.NullBool)
		case "BIGINT", "INT8":
			row[i] = new(sql.NullInt64)
		default:
			row[i] = new(sql.NullString)
		}
	}
	err := rows.Scan(row...)
	for _, value := range row {
		if text, ok := value.(*sql.NullString); ok {
			batch.bytes += len(text.String)
		}
	}
	batch.values = append(batch.values, row...)
	return err
}

// flush inserts the collected rows and empties the batch.
func (batch *insertBatch) flush(ctx context.Context, to *sql.Tx) error {
	var names, tuples []string
	for _, column := range batch.columns {
		names = append(names, column.Name())
	}
	placeholders := make([]string, len(names))
	for first := 0; first < len(batch.values); first += len(names) {
		for i := range placeholders {
			placeholders[i] = fmt.Sprint("$", first+i+1)
		}
		tuples = append(tuples, "("+strings.Join(placeholders, ", ")+")")
	}
	_, err := to.ExecContext(ctx, `INSERT INTO `+batch.table+` (`+strings.Join(names, ", ")+`) VALUES `+strings.Join(tuples, ", "), batch.values...)
	batch.values, batch.bytes = nil, 0
	return err
}
