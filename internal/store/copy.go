package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// tables are all that hold users' data, each after those that it refers to.
var tables = []string{"players", "player_keys", "levels", "games", "bests", "switches", "classes", "students", "assignments", "extensions"}

// One statement of a copy carries this many rows, or this much text.
const (
	rowsTogether  = 100
	bytesTogether = 8 << 20
)

// A Count is how many rows a table had.
type Count struct {
	Table string
	Rows  int
}

// copyTables copies one moment of a database, in one transaction.
func copyTables(ctx context.Context, source, empty *sql.DB) ([]Count, error) {
	if err := refuseUsed(ctx, empty); err != nil {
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

	counts := make([]Count, len(tables))
	for i, table := range tables {
		counts[i].Table = table
		if counts[i].Rows, err = copyTable(ctx, from, to, table); err != nil {
			return nil, fmt.Errorf("cannot copy %s: %w", table, err)
		}
	}
	return counts, to.Commit()
}

func refuseUsed(ctx context.Context, db *sql.DB) error {
	for _, table := range tables {
		var used bool
		if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM `+table+`)`).Scan(&used); err != nil {
			return err
		} else if used {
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
	pending := insertion{table: table, columns: columns}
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

// An insertion gathers rows for one INSERT.
type insertion struct {
	table   string
	columns []*sql.ColumnType
	values  []any
	bytes   int
}

func (in *insertion) full() bool {
	return len(in.values) >= rowsTogether*len(in.columns) || in.bytes >= bytesTogether
}

// add reads each value as its column's type, since SQLite keeps a boolean as a number.
func (in *insertion) add(rows *sql.Rows) error {
	row := make([]any, len(in.columns))
	for i, column := range in.columns {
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
			in.bytes += len(text.String)
		}
	}
	in.values = append(in.values, row...)
	return err
}

func (in *insertion) flush(ctx context.Context, to *sql.Tx) error {
	var names, tuples []string
	for _, column := range in.columns {
		names = append(names, column.Name())
	}
	places := make([]string, len(names))
	for first := 0; first < len(in.values); first += len(names) {
		for i := range places {
			places[i] = fmt.Sprint("$", first+i+1)
		}
		tuples = append(tuples, "("+strings.Join(places, ", ")+")")
	}
	_, err := to.ExecContext(ctx, `INSERT INTO `+in.table+` (`+strings.Join(names, ", ")+`) VALUES `+strings.Join(tuples, ", "), in.values...)
	in.values, in.bytes = nil, 0
	return err
}
