package catalog_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/play/catalog"
)

// A changed hash would empty the level's board on every server.
func TestHashesArePinnedWhateverTheSpelling(t *testing.T) {
	const text = "7\n\nRock.\n\nHello.\n\nGoodbye.\n\nA pit.\n\nSand,\nand more.\n\nDaylight.\n\nA tunnel.\n"
	clean := map[string]string{
		"burrow.txt": "3 5\nXXXXX\nXS EX\nXXXXX\n", "chase.txt": "1\n8\n7\n3\n", "cave_grid.txt": "4 6 5\n0 3 0\n", "cave_text.txt": text,
	}
	dialect := map[string]string{
		"burrow.txt": "#####\n#s.e#\n#####", "chase.txt": "1,8,7,3", "cave_grid.txt": "4;6;5\n0;3;0", "cave_text.txt": "\uFEFF" + text + "\nNotes\n",
	}
	want := map[string]string{
		"burrow": "4667e03ef36683e024123445c098c0ec", "chase": "64966b5a514a0b87e9bb9c882101c04e", "cave": "e8c47d5d7d84bf623f020479d04621e5",
	}
	for _, files := range []map[string]string{clean, dialect} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			dir := t.TempDir()
			for name, content := range files {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(content, "\n", lineEnd)), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			library, err := catalog.Open(catalog.Default(), dir, catalog.Options{})
			if err != nil || len(library.Levels()) != len(want) {
				t.Fatalf("not every level loads (error %v)", err)
			}
			for _, entry := range library.Levels() {
				if entry.Hash != want[entry.Name] {
					t.Errorf("%s has hash %s with line end %q", entry.Name, entry.Hash, lineEnd)
				}
			}
		}
	}
}

func TestStoredLevelsAreRestored(t *testing.T) {
	for _, entry := range catalog.Shipped(catalog.Default()).Levels() {
		if got, err := catalog.Default().Restore(entry.Name, entry.Stored()); err != nil || got.Hash != entry.Hash || got.Shortest != entry.Shortest {
			t.Errorf("%s: hash %s, shortest %d, error %v", entry.Name, got.Hash, got.Shortest, err)
		}
	}
}

func TestDamagedStoredLevelsAreRefused(t *testing.T) {
	for _, stored := range []string{
		``, `{"version":2,"game":"manhunt","level":[1,8,7,3]}`, `{"version":1,"game":"chess","level":{}}`,
		`{"version":1,"game":"maze","level":{}}`, `{"version":1,"game":"world","level":{}}`, `{"version":1,"game":"manhunt","level":[]}`,
	} {
		if _, err := catalog.Default().Restore("level", []byte(stored)); err == nil {
			t.Errorf("%s is accepted", stored)
		}
	}
}
