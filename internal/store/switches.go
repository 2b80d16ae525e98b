package store

import (
	"context"
	"database/sql"
)

// Switches returns the names of the switches that are on. A switch is an on-or-off setting
// that teachers control, such as whether the server is closed or a class is paused.
func (s *Store) Switches(ctx context.Context) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT name FROM switches`)
	return scanAll(rows, err, func(rows *sql.Rows, name *string) error { return rows.Scan(name) })
}

// SetSwitch turns the named switch on or off.
func (s *Store) SetSwitch(ctx context.Context, name string, on bool) error {
	statement := `DELETE FROM switches WHERE name = $1`
	if on {
		statement = `INSERT INTO switches (name) VALUES ($1) ON CONFLICT DO NOTHING`
	}
	return s.write(ctx, func(tx *transaction) error {
		_, err := tx.exec(statement, name)
		return err
	})
}
