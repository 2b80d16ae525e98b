package catalog_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/testkit/ladder"
	"warren/internal/text/safe"
)

func openWith(t *testing.T, table catalog.Games, dir string) *catalog.Library {
	t.Helper()
	library, err := catalog.Open(table, dir, catalog.Options{})
	must(t, err)
	return library
}

// wantRefusal checks that Find fails with a message that is safe to show.
func wantRefusal(t *testing.T, library *catalog.Library, name string, kind games.Kind, want string) {
	t.Helper()
	_, err := library.Find(name, kind)
	if message, ok := safe.As(err); !ok || !strings.HasPrefix(message.Error(), want) {
		t.Errorf("Find(%q, %q) fails with %#v, want the safe error %q", name, kind, err, want)
	}
}

func TestAFourthGameIsListedFromFiles(t *testing.T) {
	table := append(catalog.Default(), ladder.Game())
	dir := write(t, t.TempDir(), files{"up.txt": "ladder 7\n", "bad.txt": "ladder\n", "walls.txt": corridor(2), "hunt.txt": hunt})
	library := openWith(t, table, dir)
	wantLevels(t, library, "hunt=5", "up=7", "walls=2")
	wantRefusal(t, library, "up", games.Maze, "up is a ladder, not a maze.")
	if got := table.Check(filepath.Join(dir, "bad"))[0].Err; !strings.Contains(fmt.Sprint(got), "number of rungs") {
		t.Errorf("a bad ladder is refused with %v", got)
	}
	if got := library.Vet(games.File{Name: "new.txt", Data: []byte("ladder 3")}); got.Err != nil || got.Shortest != 3 {
		t.Errorf("Vet returns %+v", got)
	}
	wantLevels(t, open(t, dir), "hunt=5", "walls=2") // the default table is unchanged
}

func TestAFourthGameIsGeneratedStoredAndRestored(t *testing.T) {
	table := append(catalog.Default(), ladder.Game())
	library := openWith(t, table, t.TempDir())
	for _, name := range []string{"ladder:7", "Ladder:9x1:7", "ladder:random", "random"} {
		entry, err := library.Find(name, "ladder")
		must(t, err)
		again, err := openWith(t, table, t.TempDir()).Find(entry.Name, "")
		must(t, err)
		restored, err := library.Games().Restore(entry.Name, entry.Stored())
		must(t, err)
		if again.Hash != entry.Hash || restored.Hash != entry.Hash {
			t.Errorf("%s has hash %s, then %s by name and %s once restored", name, entry.Hash, again.Hash, restored.Hash)
		}
		if view := games.Play(restored.Level, entry.Level.Solve()).View(games.ViewOptions{}); view.Status != games.Won || view.Moves < 4 {
			t.Errorf("%s ends as %+v", name, view)
		}
		if _, err := catalog.Default().Restore(entry.Name, entry.Stored()); err == nil {
			t.Errorf("%s is restored by a table that has no ladders", name)
		}
	}
	wantRefusal(t, library, "ladder:10x1:7", "", "There is no ladder:10x1:7: a generated ladder has from 1 to 9")
}

func TestAFourthGameMayHaveSeveralFiles(t *testing.T) {
	game := ladder.Game()
	game.Recognise, game.Generator = nil, nil
	game.Endings, game.Required = []string{".rungs", ".rails"}, [][]string{{".rungs"}, {".rails"}}
	game.Parse = func(f catalog.Files) (games.Level, []games.Problem, error) { return ladder.Parse(f[".rungs"]) }
	table := append(catalog.Default(), game)
	dir := write(t, t.TempDir(), files{
		"Up.rungs": "ladder 7", "UP.rails": "oak", "half.rungs": "ladder 2", "up_grid.txt": caveGrid, "up_text.txt": caveText,
	})
	library := openWith(t, table, dir)
	wantLevels(t, library, "Up=7", "up=2")
	if got := library.Problems(); len(got) != 1 || !strings.Contains(got[0].Err.Error(), "this ladder also needs half.rails") {
		t.Errorf("the problems are %+v", got)
	}
	rails := games.File{Name: "half.rails", Data: []byte("ash")}
	if got := library.Vet(rails); got.Err != nil || got.Shortest != 2 {
		t.Errorf("Vet returns %+v", got)
	}
	if got := library.Vet(rails, games.File{Name: "half_items.txt"}); got.Err == nil {
		t.Error("Vet accepts the files of two games as one level")
	}
}

func TestAnUnknownKindIsAnError(t *testing.T) {
	for _, kind := range []games.Kind{"ladder", "", "Maze"} {
		if game, err := catalog.Default().Find(kind); err == nil {
			t.Errorf("%q is found as %s", kind, game.Kind)
		}
	}
	library := open(t, write(t, t.TempDir(), files{"a.txt": corridor(1)}))
	wantRefusal(t, library, "random", "ladder", `There is no game called "ladder".`)
	wantRefusal(t, library, "daily", "ladder", "daily is a maze, not a ladder.")
	wantRefusal(t, library, "a", "ladder", "a is a maze, not a ladder.")
	wantRefusal(t, library, "ladder:7", "", `There is no level called "ladder:7".`)
}

func TestATableWithoutTheMazeNeverFallsBackToIt(t *testing.T) {
	game := ladder.Game()
	game.Generator = nil
	library := openWith(t, catalog.Games{game}, write(t, t.TempDir(), files{"a.txt": corridor(1)}))
	wantLevels(t, library)
	wantRefusal(t, library, "a", "", "a cannot be played")
	wantRefusal(t, library, "daily", "", "There is no daily level.")
	wantRefusal(t, library, "random", "", "There is no random level.")
	wantRefusal(t, library, "random", "ladder", "A ladder cannot be generated.")
	wantRefusal(t, library, "ladder:7", "", `There is no level called "ladder:7".`)
}

func TestIsRecipe(t *testing.T) {
	table := append(catalog.Default(), ladder.Game(), catalog.Game{Kind: "chess"})
	for name, want := range map[string]bool{
		"maze": true, "MAZE:21X21": true, "manhunt": true, "world:3x4": true, "ladder": true,
		"maze:7": false, "maze:21x21:7": false, "maze:": false, "maze1": false, "a maze": false, "random": false, "chess": false, "": false,
	} {
		if got := table.IsRecipe(name); got != want {
			t.Errorf("IsRecipe(%q) is %t", name, got)
		}
	}
}

func TestDefault(t *testing.T) {
	catalog.Default()[0].Kind = "changed"
	table := catalog.Default()
	if got := table.Kinds(); !slices.Equal(got, []games.Kind{games.Maze, games.Manhunt, games.World}) {
		t.Errorf("the kinds are %v", got)
	}
	for _, game := range table {
		if isMaze := game.Kind == games.Maze; game.OpenMap != isMaze || game.Daily != isMaze {
			t.Errorf("%s has OpenMap %t and Daily %t", game.Kind, game.OpenMap, game.Daily)
		}
	}
}
