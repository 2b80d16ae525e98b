package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

func TestOddCharactersInAPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Año 7 #2 100%41 it's ?mode=memory&x")
	check(t, os.Mkdir(dir, 0o700))
	path, copied := filepath.Join(dir, "warren.db"), filepath.Join(dir, "copy.db")
	won := playGame(t, "g", "ann", "eee", time.Second)
	check(t, openWithPlayers(t, storetest.Database(path), "ann").Save(t.Context(), won))
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("file %v, error %v", info, err)
	}
	check(t, store.CopySQLite(t.Context(), path, copied))
	wantStored(t, storetest.Database(copied).Open(t), won)
}

func TestAnUnusableDatabaseIsRefusedUntouched(t *testing.T) {
	newer, text := storetest.NewSQLite(t), storetest.NewSQLite(t)
	check(t, newer.Open(t).Close())
	newer.Exec(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
	check(t, os.WriteFile(string(text), bytes.Repeat([]byte("homework\n"), 99), 0o600))
	for want, db := range map[string]storetest.Database{"newer release": newer, "not a database": text} {
		before, err := os.ReadFile(string(db))
		check(t, err)
		if _, err := db.TryOpen(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
		if after, err := os.ReadFile(string(db)); err != nil || !bytes.Equal(before, after) {
			t.Errorf("%s: the file changed (error %v)", want, err)
		}
	}
}
