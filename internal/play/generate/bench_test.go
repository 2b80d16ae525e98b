package generate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/generate"
)

// BenchmarkGrowth reports the cost per cell and per move. These stay constant if
// the work grows in proportion to the size.
func BenchmarkGrowth(b *testing.B) {
	for _, kind := range []games.Kind{games.Maze, games.World} {
		for _, side := range []int{25, 50, 100, 200} {
			recipe := sized(kind, side, side, 1)
			if kind == games.Maze {
				recipe.Style = generate.Winding // for long solutions
			}
			measure := func(job, unit string, count int, do func(*testing.B)) {
				b.Run(fmt.Sprintf("%s/%s/%d", kind, job, side), func(b *testing.B) {
					for b.Loop() {
						do(b)
					}
					b.ReportMetric(float64(count), unit+"s")
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/"+unit)
				})
			}
			path, record := save(b, recipe), win(load(b, recipe))
			measure("generate", "cell", side*side, func(b *testing.B) { write(b, recipe) })
			measure("check", "cell", side*side, func(b *testing.B) {
				if err := catalog.Default().Check(path)[0].Err; err != nil {
					b.Fatal(err)
				}
			})
			measure("replay", "move", record.Moves, func(b *testing.B) {
				if replay := attempt.NewReplay(record); replay.View(replay.Len()).Status != games.Won {
					b.Fatal("the replay does not end in a win")
				}
			})
		}
	}
}

func save(b *testing.B, recipe generate.Recipe) string {
	b.Helper()
	stem := filepath.Join(b.TempDir(), "level")
	for _, file := range write(b, recipe) {
		if err := os.WriteFile(stem+file.Name, file.Data, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return stem
}

func win(level games.Level) attempt.Record {
	game := attempt.New(catalog.NewEntry("level", level), attempt.Terms{})
	for _, action := range level.Solve() {
		game.Step(action, 0)
	}
	return game.Record()
}
