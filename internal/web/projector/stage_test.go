package projector

import (
	"slices"
	"testing"

	"warren/games"
	"warren/games/maze"
)

func TestAWalkIncludesTheGapsInThinWalls(t *testing.T) {
	level, _, err := maze.Parse(games.File{Data: []byte("o---o---o---o\n|       | G |\no   o   o   o\n| S |       |\no---o---o---o\n")})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := walk(level, level.Solve()[:2]), []cell{{3, 1}, {2, 1}, {1, 1}, {1, 2}, {1, 3}}; !slices.Equal(got, want) {
		t.Errorf("the walk is %v, want %v", got, want)
	}
}
