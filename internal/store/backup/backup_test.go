package backup

import (
	"archive/zip"
	"bytes"
	"crypto/ed25519"
	"database/sql"
	"encoding/pem"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newServerPaths(t *testing.T) Paths {
	t.Helper()
	data := t.TempDir()
	p := Paths{
		Data: data, Levels: t.TempDir(), Database: filepath.Join(data, "warren.db"),
		HostKey: filepath.Join(data, "key"), Teachers: filepath.Join(data, "teachers"), Classes: filepath.Join(data, "classes"),
	}
	database, err := store.OpenSQLite(t.Context(), p.Database, nil, slog.Default())
	must(t, err)
	must(t, database.Close())
	key, err := ssh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), "")
	must(t, err)
	must(t, os.WriteFile(p.HostKey, pem.EncodeToMemory(key), 0o600))
	return p
}

func save(t *testing.T, from Paths) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup.zip")
	_, err := Write(t.Context(), path, from)
	must(t, err)
	return path
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestOpenRefusesStrayEntries(t *testing.T) {
	good, err := zip.OpenReader(save(t, newServerPaths(t)))
	must(t, err)
	defer good.Close()
	link := zip.FileHeader{Name: "levels/link"}
	link.SetMode(os.ModeSymlink)
	for want, headers := range map[string][]zip.FileHeader{
		"no place": {{Name: "../x"}, {Name: "/x"}, {Name: "levels/../../x"}, {Name: "levels//x"}, {Name: "levels/.git/x"}, {Name: databaseEntry}, link},
		"16 GiB":   {{Name: "levels/big", UncompressedSize64: 1<<64 - 1}},
		"damaged":  {{Name: "levels/short", UncompressedSize64: 5}},
	} {
		for _, header := range headers {
			var packed bytes.Buffer
			w := zip.NewWriter(&packed)
			for _, file := range good.File {
				must(t, w.Copy(file))
			}
			_, err := w.CreateRaw(&header)
			must(t, err)
			must(t, w.Close())
			path := filepath.Join(t.TempDir(), "bad.zip")
			must(t, os.WriteFile(path, packed.Bytes(), 0o600))
			_, err = Open(path)
			wantError(t, err, want)
		}
	}
}

func TestRestoreRefusesNewerDatabase(t *testing.T) {
	from, to := newServerPaths(t), newServerPaths(t)
	db, err := sql.Open("sqlite", from.Database)
	must(t, err)
	_, err = db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	must(t, err)
	must(t, db.Close())
	archive, err := Open(save(t, from))
	must(t, err)
	defer archive.Close()

	before := listFolder(t, to.Data)
	_, err = archive.Restore(t.Context(), to)
	wantError(t, err, "newer release")
	if after := listFolder(t, to.Data); !slices.Equal(before, after) {
		t.Errorf("the data folder went from %q to %q", before, after)
	}
}

func TestRestoreMovesOldFilesAside(t *testing.T) {
	p := newServerPaths(t)
	archive, err := Open(save(t, p))
	must(t, err)
	defer archive.Close()
	for _, path := range []string{p.Database + "-wal", p.Database + "-shm", p.Teachers, filepath.Join(p.Levels, "later.txt")} {
		must(t, os.WriteFile(path, []byte("later"), 0o600))
	}
	oldDirs, err := archive.Restore(t.Context(), p)
	must(t, err)
	var got []string
	for _, folder := range oldDirs {
		got = append(got, listFolder(t, folder)...)
	}
	if want := []string{"key", "teachers", "warren.db", "warren.db-shm", "warren.db-wal", "later.txt"}; !slices.Equal(got, want) {
		t.Errorf("moved aside %q, want %q", got, want)
	}
}

func TestUndoPutsEverythingBack(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "old"), nil, 0o600))
	s, err := newSwap(folder)
	must(t, err)
	must(t, writeFile(filepath.Join(s.stagingDir, "new"), 0o600, func(io.Writer) error { return nil }))
	must(t, s.commit(func(name string) bool { return name == "old" }))
	must(t, s.undo())
	s.cleanUp()
	if got := listFolder(t, folder); !slices.Equal(got, []string{"old"}) {
		t.Errorf("the folder holds %q", got)
	}
}

func listFolder(t *testing.T, folder string) (all []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

func TestClassFilesAreRestored(t *testing.T) {
	from, to := newServerPaths(t), newServerPaths(t)
	for folder, name := range map[string]string{from.Classes: "roster.csv", to.Classes: "stale.csv"} {
		must(t, os.Mkdir(folder, 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(name), 0o600))
	}
	archive, err := Open(save(t, from))
	must(t, err)
	defer archive.Close()
	oldDirs, err := archive.Restore(t.Context(), to)
	must(t, err)
	for _, path := range []string{filepath.Join(to.Classes, "roster.csv"), filepath.Join(oldDirs[0], "classes", "stale.csv")} {
		if text, err := os.ReadFile(path); string(text) != filepath.Base(path) {
			t.Errorf("%s holds %q (%v)", path, text, err)
		}
	}
}
