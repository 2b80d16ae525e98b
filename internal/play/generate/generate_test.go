package generate_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/generate"
)

func sized(kind games.Kind, rows, columns int, seed uint64) generate.Recipe {
	return generate.Recipe{Kind: kind, Size: games.Size{Rows: rows, Columns: columns}, Seed: seed}
}

func defaultSized(t testing.TB, kind games.Kind, seed uint64) generate.Recipe {
	return generate.Recipe{Kind: kind, Size: gameOf(t, kind).Generator.DefaultSize, Seed: seed}
}

func gameOf(t testing.TB, kind games.Kind) catalog.Game {
	t.Helper()
	game, err := catalog.Default().Find(kind)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func write(t testing.TB, recipe generate.Recipe) []games.File {
	t.Helper()
	files, err := gameOf(t, recipe.Kind).Generator.Files(recipe)
	if err != nil {
		t.Fatalf("%+v: %v", recipe, err)
	}
	return files
}

// load generates and parses a level. The level must have no warnings, must have
// the recipe's size, and must be won by its own solution.
func load(t testing.TB, recipe generate.Recipe) games.Level {
	t.Helper()
	files := catalog.Files{}
	for _, file := range write(t, recipe) {
		files[file.Name] = file
	}
	level, warnings, err := gameOf(t, recipe.Kind).Parse(files)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%+v: error %v, warnings %v", recipe, err, warnings)
	}
	if status := games.Play(level, level.Solve()).View(games.ViewOptions{}).Status; level.Size() != recipe.Size || status != games.Won {
		t.Fatalf("%+v: size %v, and its solution ends %s", recipe, level.Size(), status)
	}
	return level
}

// sizes returns every small size from least upwards, and the largest ones.
func sizes(least int) []games.Size {
	all := []games.Size{{Rows: 200, Columns: 200}, {Rows: least, Columns: 200}, {Rows: 199, Columns: least}}
	for i := range 64 {
		all = append(all, games.Size{Rows: least + i/8, Columns: least + i%8})
	}
	return all
}

func TestMazesHaveLoopsByStyle(t *testing.T) {
	for style, wantLoops := range map[generate.Style]bool{
		generate.Winding: false, generate.Branching: false, generate.Braided: true, generate.Chambers: true,
	} {
		for seed, size := range sizes(5) {
			recipe := generate.Recipe{Kind: games.Maze, Size: size, Seed: uint64(seed), Style: style}
			rows := games.Rows(load(t, recipe).Start().View(games.ViewOptions{}).Board)
			if got := loops(rows); got < 0 || (got > 0) != wantLoops {
				t.Errorf("%+v has %d loops:\n%s", recipe, got, strings.Join(rows, "\n"))
			}
		}
	}
}

// loops counts a maze's loops: the links between open cells beyond those that a tree has.
func loops(rows []string) int {
	count := 1
	for r, row := range rows {
		for c := range row {
			if row[c] != 'X' {
				count += 1 - strings.Count(string([]byte{row[c+1], rows[r+1][c]}), "X")
			}
		}
	}
	return count
}

func TestManhuntsCanBeWon(t *testing.T) {
	for seed := range uint64(500) {
		load(t, defaultSized(t, games.Manhunt, seed))
	}
}

func TestWorldsTellTheTruth(t *testing.T) {
	deaths := 0
	for seed, size := range sizes(2) {
		level := load(t, generate.Recipe{Kind: games.World, Size: size, Seed: uint64(seed)})
		seen := map[games.Point]bool{}
		for queue := []games.State{level.Start()}; len(queue) > 0; queue = queue[1:] {
			view := queue[0].View(games.ViewOptions{})
			if view.Status != games.Playing || seen[view.Position] {
				continue
			}
			seen[view.Position] = true
			ways, warning, _ := strings.Cut(view.Message, "Beware")
			for _, direction := range games.Directions() {
				next, outcome := queue[0].Step(games.Move(direction))
				kills := next.View(games.ViewOptions{}).Status == games.Lost
				safe, word := !kills && !outcome.Refused(), " "+direction.Name()
				if strings.Contains(warning, word) != kills || strings.Contains(ways, word) != safe {
					t.Fatalf("seed %d at %v:%s is safe %t, deadly %t, but it says %q", seed, view.Position, word, safe, kills, view.Message)
				}
				if kills {
					deaths++
				}
				queue = append(queue, next)
			}
		}
	}
	if deaths == 0 {
		t.Error("no world had a death")
	}
}

// A failure here means that published seeds would change. Fix the generator, not the test.
func TestSeedsKeepTheirLevels(t *testing.T) {
	const seven = `7 12
XXXXXXXXXXXX
X          X
XXX XXXX   X
XE  XXS    X
XXXXXX X   X
X          X
XXXXXXXXXXXX
`
	if got := string(write(t, sized(games.Maze, 7, 12, 7))[0].Data); got != seven {
		t.Errorf("maze:7x12:7 is now\n%s", got)
	}
	for want, recipe := range map[string]generate.Recipe{
		"7b668d40451991c2": defaultSized(t, games.Maze, 0),
		"ced046d408e16a4e": sized(games.Maze, 40, 61, math.MaxUint64-63),
		"e6a9e871762f6448": defaultSized(t, games.Manhunt, 0),
		"9a4e605a7d465d58": defaultSized(t, games.World, 0),
		"ae27ae0fc0d1ad42": sized(games.World, 30, 21, math.MaxUint64-63),
	} {
		hash, first := sha256.New(), gameOf(t, recipe.Kind).Generator.Name(recipe)
		for range 64 {
			for _, file := range write(t, recipe) {
				hash.Write(file.Data)
			}
			recipe.Seed++
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
			t.Errorf("64 seeds from %s give %s, want %s", first, got, want)
		}
	}
}
