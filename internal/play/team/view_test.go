package team

import (
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/games/maze"
	"warren/internal/play/render"
	"warren/internal/text/picture"
)

func TestATeamMovesFromCellToCellBetweenThinWalls(t *testing.T) {
	level, _, err := maze.Parse(games.File{Data: []byte("o---o---o---o\n|       | G |\no   o   o   o\n| S |       |\no---o---o---o\n")})
	if err != nil {
		t.Fatal(err)
	}
	g := annAndBobIn(t, level)
	g.do(ann, "n e")
	view, _ := g.View(bob)
	g.has(strings.Join(games.Rows(view.Board), "/"), "XXXXX??/X. aX??/X X X??/XPX????/XXX????")
	if !slices.Equal(view.Tried, []games.Direction{games.North}) {
		t.Errorf("the tried ways are %v, but Ann went north", view.Tried)
	}
	g.do(ann, "s e n")
	g.do(bob, "n e s e n")
	if !g.Won() || g.Moves() != 10 {
		t.Errorf("won is %t after %d moves", g.Won(), g.Moves())
	}
}

func TestAPictureHasTeammatesAsFiguresAndKeepsTheFog(t *testing.T) {
	g := annAndBobIn(t, shipped("maze1"))
	g.do(bob, "e")
	view, _ := g.View(ann)
	board, figures := view.Board.(render.SharedBoard).Apart()
	if want := []picture.Figure{{Seat: bob, Name: "Bob", At: picture.Point{1, 2}}}; !slices.Equal(figures, want) {
		t.Errorf("got the figures %v, want %v", figures, want)
	}
	want := strings.NewReplacer("P", ".", "b", ".").Replace(strings.Join(games.Rows(view.Board), "\n"))
	if got := strings.Join(games.Rows(board), "\n"); got != want || !strings.Contains(got, "?") {
		t.Errorf("got the board\n%s\nwant\n%s\nwith some fog", got, want)
	}
}
