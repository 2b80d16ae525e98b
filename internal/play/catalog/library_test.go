package catalog_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
)

func TestOpenListsEveryGameInNaturalOrder(t *testing.T) {
	dir := write(t, t.TempDir(), files{
		"maze10.txt": corridor(1), "Maze3.TXT": corridor(2), "maze2.txt": corridor(3), "maze02.txt": corridor(4),
		"maze99999999999999999999.txt": corridor(5), "week1/lab.in": corridor(6), "hunt.txt": hunt,
		"Cave_GRID.txt": caveGrid, "cave_text.TXT": caveText, "bad.txt": broken,
	})
	wantLevels(t, open(t, dir), "Cave=2", "hunt=5", "maze02=4", "maze2=3", "Maze3=2", "maze10=1",
		"maze99999999999999999999=5", "week1/lab.in=6")
}

func TestOpenSkipsWhatIsNoLevel(t *testing.T) {
	contents := files{"a.txt": corridor(1)}
	for _, name := range []string{".a.txt", ".git/a.txt", "a.txt~", "#a.txt#", "a.BAK", "a.swp", "~$a.txt", "README.MD", "Thumbs.db"} {
		contents[name] = corridor(2)
	}
	wantLevels(t, open(t, write(t, t.TempDir(), contents)), "a=1")
}

func TestOpenNamesAnUnreadableFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "absent")
	_, err := catalog.Open(catalog.Default(), dir, catalog.Options{})
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "level folder "+dir) {
		t.Errorf("got %v", err)
	}
}

func TestEntryJSON(t *testing.T) {
	got, err := json.Marshal(open(t, write(t, t.TempDir(), files{"a.txt": corridor(4)})).Levels())
	must(t, err)
	if want := `[{"name":"a","game":"maze","rows":3,"columns":9,"shortest":4}]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANameGoesToTheFirstGoodClaimant(t *testing.T) {
	dir := write(t, t.TempDir(), files{"a": broken, "a.txt": corridor(5), "a_grid.txt": caveGrid, "a_text.txt": caveText})
	wantLevels(t, open(t, dir), "a=5")
	const clash = `a_grid.txt:1: the name "a" is taken by a.txt`
	wantErrors(t, dir, "a:", clash)
	wantErrors(t, filepath.Join(dir, "a_text.txt"), clash)
}

func TestRefusalsHideNoOtherLevel(t *testing.T) {
	deepest := strings.Repeat("d/", 8)
	for want, contents := range map[string]files{
		"big.txt:1: the file is larger than 1 MiB":        {"big.txt": corridor(1) + strings.Repeat("\n", games.MaxFileSize)},
		"d/d: not read, since folders may be at most 8":   {deepest + "d/a.txt": corridor(1)},
		`"a\u202eb.txt":1: the name has a control`:        {"a\u202eb.txt": corridor(1)},
		"_grid.txt:1: the file needs a name":              {"_grid.txt": caveGrid},
		"w_grid.txt:1: this world also needs w_text.txt":  {"w_grid.txt": caveGrid},
		"w_text.txt:1: this world also needs w_grid.txt":  {"w_text.txt": caveText},
		"w_nodes.txt:1: this world also needs w_text.txt": {"w_nodes.txt": "2\n"},
	} {
		contents[deepest+"z.txt"] = corridor(2)
		dir := write(t, t.TempDir(), contents)
		wantErrors(t, dir, want)
		wantLevels(t, open(t, dir), deepest+"z=2")
	}
}

func TestCheckFindsAWorldByAnyOfItsPaths(t *testing.T) {
	dir := write(t, t.TempDir(), files{"cave_grid.txt": caveGrid, "cave_text.txt": caveText, "cave_items.txt": "0\n", "other.txt": broken})
	for _, name := range []string{"cave", "cave_grid.txt", "cave_text.txt", "cave_items.txt"} {
		got := catalog.Default().Check(filepath.Join(dir, name))
		if len(got) != 1 || got[0].Name != "cave" || got[0].Shortest != 2 ||
			!strings.Contains(fmt.Sprint(got[0].Warnings), "cave_items.txt:1: ignored") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestCheckReportsAPathWithNoLevel(t *testing.T) {
	dir := write(t, t.TempDir(), files{"notes.md": "Notes"})
	wantErrors(t, dir, "holds no level")
	wantErrors(t, filepath.Join(dir, "notes.md"), "notes.md: not a level")
	wantErrors(t, filepath.Join(dir, "absent.txt"), "absent.txt: ")
	wantErrors(t, "", `"": `)
}

func crowd(t testing.TB, levels int) string {
	t.Helper()
	contents := files{}
	for i := range levels {
		contents[fmt.Sprintf("set%03d/maze%05d.txt", i/100, i)] = corridor(3)
	}
	return write(t, t.TempDir(), contents)
}

func TestTheLevelLimit(t *testing.T) {
	dir := crowd(t, 10_005)
	wantErrors(t, dir, "set100/maze10000.txt:1: a level folder may hold at most 10000 levels")
	if got := len(open(t, dir).Levels()); got != 10_000 {
		t.Errorf("%d levels, want 10000", got)
	}
}
