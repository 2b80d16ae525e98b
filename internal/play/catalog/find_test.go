package catalog_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"warren/games"
)

func TestFind(t *testing.T) {
	contents := files{"cave_grid.txt": caveGrid, "cave_text.txt": caveText, "hunts/first.txt": hunt}
	for _, name := range []string{
		"maze1", "maze2", "maze3", "maze12", "maze1.txt", "week1/maze1", "week1/lab", "week2/lab", "week2/first", "week2/Cafe\u0301",
	} {
		contents[name+".txt"] = corridor(1)
	}
	for i := range 12 {
		contents[fmt.Sprintf("%d/twin.txt", i)] = corridor(1)
	}
	dir := write(t, t.TempDir(), contents)
	library := open(t, dir)
	must(t, os.RemoveAll(dir))

	for _, test := range []struct {
		name string
		kind games.Kind
		want string
	}{
		{"maze1", "", "maze1"},
		{"maze1.txt", "", "maze1.txt"},
		{"MAZE1", games.Maze, "maze1"},
		{" Maze2.TXT ", "", "maze2"},
		{`WEEK1\lab.txt`, "", "week1/lab"},
		{"CAFÉ", "", "week2/Cafe\u0301"},
		{"Cave_Grid.txt", "", "cave"},
		{"cave.txt", games.World, "cave"},
		{"first", games.Manhunt, "hunts/first"},
		{"first", games.Maze, "week2/first"},
		{"first", "", "More than one level has that name. Do you mean hunts/first or week2/first?"},
		{"lab.txt", games.Maze, "More than one maze has that name. Do you mean week1/lab or week2/lab?"},
		{"twin", "", "More than one level has that name. Do you mean " +
			"0/twin, 1/twin, 2/twin, 3/twin, 4/twin, 5/twin, 6/twin, 7/twin or one of 4 more?"},
		{"cave", games.Maze, "cave is a world, not a maze."},
		{"CAVE", games.Maze, "cave is a world, not a maze."},
		{"maz2.txt", games.Maze, `There is no maze called "maz2.txt". Did you mean maze2, maze1 or maze3?`},
		{"cvae", "", `There is no level called "cvae". Did you mean cave?`},
		{"cvae", games.Manhunt, `There is no manhunt called "cvae".`},
		{"../../elsewhere\x1b", "", `There is no level called "../../elsewhere\x1b".`},
		{strings.Repeat("m", 4096), "", "There is no level with that name."},
		{" ", games.World, "Give the name of a world."},
	} {
		entry, err := library.Find(test.name, test.kind)
		got := entry.Name
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("Find(%.20q, %q) gives %q, want %q", test.name, test.kind, got, test.want)
		}
	}
}

func BenchmarkFindMistypedAmong10000(b *testing.B) {
	library := open(b, crowd(b, 10_000))
	for b.Loop() {
		if _, err := library.Find("st050/mase05000", ""); err == nil {
			b.Fatal("found a level that is not there")
		}
	}
}
