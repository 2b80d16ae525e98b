package store

import (
	"database/sql"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
)

func TestAMergeHandlesEveryColumnThatRefersToAPlayer(t *testing.T) {
	s, err := OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "warren.db"), nil, slog.Default())
	must(t, err)
	defer s.Close()
	rows, err := s.readers.QueryContext(t.Context(), `
		SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name LIKE '%player%'
		UNION SELECT t.name || '.' || k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table' AND k."table" = 'players'
		ORDER BY 1`)
	columns, err := scanAll(rows, err, func(rows *sql.Rows, column *string) error { return rows.Scan(column) })
	must(t, err)
	handled := []string{"student_records.player_id"}
	for _, table := range playerTables {
		handled = append(handled, table.name+".player_id")
	}
	if slices.Sort(handled); !slices.Equal(columns, handled) {
		t.Errorf("the schema has %q, but a merge handles %q: update playerTables", columns, handled)
	}
}
