package mazes_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/games"
	"warren/mazes"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryGameIsInstalledFoundCheckedAndRestored(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "levels")
	must(t, mazes.Install(dir))
	library, err := mazes.Open(dir, mazes.Options{})
	must(t, err)
	kinds := map[games.Kind]bool{}
	for _, shipped := range mazes.Shipped().Levels() {
		kinds[shipped.Level.Kind()] = true
		found, err := library.Find(shipped.Name, shipped.Level.Kind())
		must(t, err)
		restored, err := mazes.Restore(shipped.Name, shipped.Stored())
		must(t, err)
		checked := mazes.Check(filepath.Join(dir, shipped.Name))[0]
		if found.Hash != shipped.Hash || restored.Hash != shipped.Hash || checked.Hash != shipped.Hash {
			t.Errorf("%s has hash %s, but is found as %s, restored as %s and checked as %s",
				shipped.Name, shipped.Hash, found.Hash, restored.Hash, checked.Hash)
		}
	}
	if len(kinds) != 3 {
		t.Errorf("the shipped levels are of %v", kinds)
	}
}

func TestOpenUsesItsOptions(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "bad.txt"), []byte("no maze"), 0o600))
	var log bytes.Buffer
	daily := func(secret string) string {
		library, err := mazes.Open(dir, mazes.Options{Log: slog.New(slog.NewTextHandler(&log, nil)), DailySecret: []byte(secret)})
		must(t, err)
		entry, err := library.Find("daily", "")
		must(t, err)
		return entry.Hash
	}
	if first, second := daily("one"), daily("two"); first == second {
		t.Error("the daily maze does not depend on the secret")
	}
	if !strings.Contains(log.String(), "bad.txt") {
		t.Errorf("the log is %q", &log)
	}
}

func TestWorldOf(t *testing.T) {
	grid, gridInWorld := mazes.WorldOf("week1/Cave_GRID.txt")
	text, textInWorld := mazes.WorldOf("week1/cave_text.txt")
	if !gridInWorld || !textInWorld || grid != text {
		t.Errorf("a world's files have the keys %q (%t) and %q (%t)", grid, gridInWorld, text, textInWorld)
	}
	if _, inWorld := mazes.WorldOf("week1/cave.txt"); inWorld {
		t.Error("cave.txt is part of a world")
	}
}
