package catalog_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/play/catalog"
)

func TestFindGenerated(t *testing.T) {
	library := open(t, t.TempDir())
	for _, test := range []struct {
		name string
		kind games.Kind
		want string // the start of the entry's name, or of the refusal
	}{
		{" MAZE:007 ", games.Maze, "maze:7"},
		{"maze:19x19:7", "", "maze:7"},
		{"Maze:40X41:7", "", "maze:40x41:7"},
		{"manhunt:18446744073709551615", "", "manhunt:18446744073709551615"},
		{"world:3x4:0", "", "world:3x4:0"},
		{"Random", "", "maze:"},
		{"random", games.World, "world:"},
		{"maze:41x41:random", "", "maze:41x41:"},
		{"DAILY", games.Maze, "daily"},
		{"daily", games.World, "daily is a maze, not a world."},
		{"world:1", games.Maze, "world:1 is a world, not a maze."},
		{"maze:201x9:1", "", "There is no maze:201x9:1: a generated maze has from 5 to 200"},
		{"manhunt:9x9:1", "", "There is no manhunt:9x9:1: a manhunt is always 10 by 10."},
		{"maze:18446744073709551616", "", "A seed is at most"},
		{"maze:-1", "", "Name a generated maze"},
		{"maze:41x41", "", "Name a generated maze"},
	} {
		entry, err := library.Find(test.name, test.kind)
		got := entry.Name
		if err != nil {
			got = err.Error()
		} else if again, _ := library.Find(entry.Name, ""); again.Hash != entry.Hash {
			t.Errorf("%s is called %s, which is another level", test.name, entry.Name)
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("Find(%q, %q) gives %q, want %q", test.name, test.kind, got, test.want)
		}
	}
}

func TestFileWinsOverGenerated(t *testing.T) {
	library := open(t, write(t, t.TempDir(), files{"Daily.txt": hunt, "random.txt": hunt}))
	for _, name := range []string{"daily", "random"} {
		entry, err := library.Find(name, "")
		must(t, err)
		if entry.Level.Kind() != games.Manhunt {
			t.Errorf("%s gives %s, not the file", name, entry.Name)
		}
	}
}

func TestDailyFollowsDateAndSecret(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		daily := func(secret string) string {
			library, err := catalog.Open(catalog.Default(), dir, catalog.Options{DailySecret: []byte(secret)})
			must(t, err)
			entry, err := library.Find("daily", "")
			must(t, err)
			return entry.Hash
		}
		// synctest's clock is fake, so these sleeps take no time.
		time.Sleep(time.Until(time.Date(2000, time.January, 5, 0, 0, 0, 0, time.Local)))
		morning := daily("one")
		if daily("two") == morning {
			t.Error("another secret gives the same maze")
		}
		time.Sleep(24*time.Hour - time.Second)
		if daily("one") != morning {
			t.Error("the maze changed within a day")
		}
		time.Sleep(time.Second)
		if daily("one") == morning {
			t.Error("the maze outlasted midnight")
		}
	})
}
