package replay

import (
	"slices"
	"testing"

	"warren/games"
	"warren/games/maze"
)

func TestAStepBetweenThinWallsRepaintsTheCellThatWasLeft(t *testing.T) {
	level, _, err := maze.Parse(games.File{Data: []byte("o---o---o---o\n|       | G |\no   o   o   o\n| S |       |\no---o---o---o\n")})
	if err != nil {
		t.Fatal(err)
	}
	after, _ := level.Start().Step(games.Move(games.North))
	got := changedCells(level.Start().View(games.ViewOptions{}), after.View(games.ViewOptions{}))
	if want := [][3]int{{3, 1, '.'}, {1, 1, 'P'}}; !slices.Equal(got, want) {
		t.Errorf("the changes are %v, want %v", got, want)
	}
}
