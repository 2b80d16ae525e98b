package maze_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"warren/games"
)

func TestFogShowsJustWhatThePlayerHasBeenNear(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		level := mustParse(t, strings.Join(randomRows(r), "\n"))
		size, state := level.Size(), level.Start()
		near := map[games.Point]bool{}
		for range 30 {
			plain, foggy := state.View(games.ViewOptions{}), state.View(games.ViewOptions{Fog: true})
			for i := range 9 {
				near[games.Point{Row: plain.Position.Row + i/3 - 1, Column: plain.Position.Column + i%3 - 1}] = true
			}
			for i := range size.Rows * size.Columns {
				p := games.Point{Row: i / size.Columns, Column: i % size.Columns}
				want := plain.Board.At(p)
				if want == games.Unseen {
					t.Fatalf("%v is hidden without fog in\n%s", p, level)
				}
				if !near[p] {
					want = games.Unseen
				}
				if got := foggy.Board.At(p); got != want {
					t.Fatalf("from %v, %v is %q, want %q in\n%s", plain.Position, p, got, want, level)
				}
			}
			state, _ = state.Step(games.Move(games.Directions()[r.IntN(4)]))
		}
	}
}
