package render_test

import (
	"testing"

	"warren/games"
	"warren/games/maze"
	"warren/internal/play/render"
)

func TestThinWallsAreNotCountedAsRowsOrColumns(t *testing.T) {
	level, _, err := maze.Parse(games.File{Data: []byte("o---o---o---o\n|       | G |\no   o   o   o\n| S |       |\no---o---o---o\n")})
	if err != nil {
		t.Fatal(err)
	}
	view := level.Start().View(games.ViewOptions{})
	const want = "You are at row 1, column 0. Open: north. Tried: none. " +
		"The map has 2 rows and 3 columns, counted from 0 at the north-west corner. The exit lies 1 north and 2 east of you."
	if got := render.Sentence(render.Style{}, view) + " " + render.Overview(view); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	frame := render.NewFrame(games.Maze, "mouse", view, games.Outcome{}, true)
	if *frame.Row != 1 || *frame.Column != 0 || !frame.ThinWalls || frame.Map[3][1] != 'P' {
		t.Errorf("the frame is at row %d, column %d: %+v", *frame.Row, *frame.Column, frame)
	}
}
