package apptest

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"warren/internal/testkit/storetest"
)

// Stored returns everything that the server has stored, as lines, so that a test can tell whether any of it has changed.
func (s *Server) Stored() []string { return append(s.databaseRows(), s.dataFiles()...) }

// databaseRows returns a line for every row of every table.
func (s *Server) databaseRows() []string {
	t := s.tb
	db := s.Database.Connect(t)
	query := func(statement string) (found [][]any) {
		rows := Must(db.QueryContext(t.Context(), statement))(t)
		defer rows.Close()
		for rows.Next() {
			row := make([]any, len(Must(rows.Columns())(t)))
			targets := make([]any, len(row))
			for i := range row {
				targets[i] = &row[i]
			}
			Check(t, rows.Scan(targets...))
			found = append(found, row)
		}
		Check(t, rows.Err())
		return found
	}
	tables := `SELECT name FROM sqlite_master WHERE type = 'table'`
	if storetest.OnPostgres() {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	var lines []string
	for _, table := range query(tables) {
		for _, row := range query(fmt.Sprint("SELECT * FROM ", table[0])) {
			lines = append(lines, fmt.Sprint(table, row))
		}
	}
	slices.Sort(lines)
	return lines
}

// dataFiles returns a line for every folder and file in the data folder, with the file's text.
func (s *Server) dataFiles() (lines []string) {
	t := s.tb
	Check(t, fs.WalkDir(os.DirFS(s.Dir.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			name += ": " + s.ReadFile(name)
		}
		lines = append(lines, name)
		return err
	}))
	return lines
}
