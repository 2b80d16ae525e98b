package catalog_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"warren/games/gametest"
	"warren/internal/play/catalog"
)

func TestEveryShippedLevelIsSound(t *testing.T) {
	shipped := catalog.Shipped(catalog.Default())
	for _, report := range catalog.Default().Check("levels") {
		t.Run(report.Name, func(t *testing.T) {
			must(t, report.Err)
			if len(report.Warnings) > 0 {
				t.Errorf("warnings: %v", report.Warnings)
			}
			entry, err := shipped.Find(report.Name, report.Level.Kind())
			must(t, err)
			gametest.Run(t, entry.Level)
		})
	}
}

func TestInstallFillsANewFolderThoughServersRace(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data", "levels")
	var servers errgroup.Group
	for range 4 {
		servers.Go(func() error { return catalog.Install(dir + "/") })
	}
	must(t, servers.Wait())

	same := func(a, b catalog.Entry) bool { return a.Name == b.Name && a.Shortest == b.Shortest }
	if got, want := open(t, dir).Levels(), catalog.Shipped(catalog.Default()).Levels(); !slices.EqualFunc(got, want, same) {
		t.Errorf("installed %v, want %v", got, want)
	}
	if left, err := os.ReadDir(filepath.Dir(dir)); len(left) != 1 {
		t.Errorf("the data folder holds %v, %v", left, err)
	}
}

func TestInstallLeavesAnExistingFolderAlone(t *testing.T) {
	dir := t.TempDir()
	must(t, catalog.Install(dir))
	wantLevels(t, open(t, dir))
}

func TestInstallFailsWhereNoFolderCanBe(t *testing.T) {
	dir := write(t, t.TempDir(), files{"file": ""})
	if err := catalog.Install(filepath.Join(dir, "file", "levels")); err == nil {
		t.Error("made a folder inside a file")
	}
}
