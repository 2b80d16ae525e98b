package catalog_test

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/play/catalog"
)

// watch opens and watches a library, and returns it with its log. It must be
// called in a synctest bubble.
func watch(t *testing.T, dir string) (*catalog.Library, *bytes.Buffer) {
	t.Helper()
	var log bytes.Buffer
	library, err := catalog.Open(catalog.Default(), dir, catalog.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	must(t, err)
	go library.Watch(t.Context())
	return library, &log
}

// pass advances the synctest bubble's fake clock, and waits for the watcher to be idle.
func pass(seconds time.Duration) {
	time.Sleep(seconds * time.Second)
	synctest.Wait()
}

func wantLogged(t *testing.T, log *bytes.Buffer, text string, times int) {
	t.Helper()
	if got := strings.Count(log.String(), text); got != times {
		t.Errorf("%q is logged %d times, want %d:\n%s", text, got, times, log)
	}
}

// editUnseen changes a file but neither its size nor its time.
func editUnseen(t *testing.T, dir, name, data string) {
	t.Helper()
	info, err := os.Stat(filepath.Join(dir, name))
	must(t, err)
	write(t, dir, files{name: data})
	must(t, os.Chtimes(filepath.Join(dir, name), info.ModTime(), info.ModTime()))
}

func TestWatchShowsChangesWithinTwoSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := write(t, t.TempDir(), files{"a.txt": corridor(1)})
		library, _ := watch(t, dir)
		first := library.Levels()

		write(t, dir, files{"new/b.txt": corridor(2), "cave_grid.txt": caveGrid, "cave_text.txt": caveText})
		pass(2)
		wantLevels(t, library, "a=1", "cave=2", "new/b=2")

		write(t, dir, files{"new/b.txt": corridor(3), "a.txt": strings.Replace(corridor(1), "\n", "\r\n", 1)})
		must(t, os.Remove(filepath.Join(dir, "cave_text.txt")))
		pass(2)
		wantLevels(t, library, "a=1", "new/b=3")

		pass(60)
		editUnseen(t, dir, "a.txt", strings.Replace(corridor(4), "\n", "\r\n", 1))
		must(t, os.RemoveAll(filepath.Join(dir, "new")))
		pass(2)
		wantLevels(t, library, "a=4")

		if len(first) != 1 || first[0].Shortest != 1 {
			t.Errorf("an old snapshot changed to %v", first)
		}
	})
}

func TestWatchSeesASecondSaveWithinOneTickOfTheFileClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const name = "set000/maze00000"
		dir := crowd(t, 2000) // too many to read at every scan
		library, _ := watch(t, dir)
		pass(1)
		editUnseen(t, dir, name+".txt", corridor(5))
		pass(2)
		if got, err := library.Find(name, ""); got.Shortest != 5 {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestWatchDoesNotParseUnchangedFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := write(t, t.TempDir(), files{"a.txt": corridor(1)})
		library, _ := watch(t, dir)
		before := library.Levels()[0].Level
		write(t, dir, files{"a.txt": corridor(1), "b.txt": corridor(2)})
		pass(10)
		wantLevels(t, library, "a=1", "b=2")
		if library.Levels()[0].Level != before {
			t.Error("the level was parsed again")
		}
	})
}

func TestWatchKeepsTheLastGoodVersionAndLogsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := write(t, t.TempDir(), files{"a.txt": corridor(1), "slip.txt": strings.Replace(corridor(2), "3 9", "3 8", 1)})
		library, log := watch(t, dir)
		write(t, dir, files{"a.txt": corridor(3)[:15]})
		pass(10)
		wantLevels(t, library, "a=1", "slip=2")
		wantLogged(t, log, "a.txt:", 1)
		wantLogged(t, log, "slip.txt:", 1)

		write(t, dir, files{"a.txt": corridor(3)})
		pass(2)
		wantLevels(t, library, "a=3", "slip=2")

		write(t, dir, files{"a.txt": corridor(3)[:15]})
		pass(10)
		wantLogged(t, log, "a.txt:", 2)
	})
}

func TestWatchSurvivesTheFolderBeingReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := write(t, filepath.Join(t.TempDir(), "levels"), files{"a.txt": corridor(1)})
		library, log := watch(t, dir)
		must(t, os.Rename(dir, dir+".old"))
		pass(5)
		wantLevels(t, library, "a=1")
		wantLogged(t, log, "cannot read the level folder", 1)

		write(t, dir, files{"b.txt": corridor(2)})
		pass(2)
		wantLevels(t, library, "b=2")
	})
}

func TestWatchEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		library := open(t, dir)
		ctx, cancel := context.WithCancel(t.Context())
		go library.Watch(ctx)
		cancel()
		write(t, dir, files{"a.txt": corridor(1)})
		pass(5)
		wantLevels(t, library)
	})
}
