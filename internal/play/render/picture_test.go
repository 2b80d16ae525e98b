package render_test

import (
	"slices"
	"testing"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/picture"
	"warren/mazes"
)

func cellsOf(p *picture.Picture) []string {
	return new(picture.Copy).Update(p).Board
}

func TestAPictureShowsOnlyWhatTheTerminalDoes(t *testing.T) {
	for _, entry := range mazes.Shipped().Levels() {
		way := entry.Level.Solve()
		view := games.Play(entry.Level, way[:len(way)/2]).View(games.ViewOptions{Fog: true})
		shown := render.Page{Style: render.DefaultStyles().Of(entry.Level.Kind()), View: view}.Picture()
		if view.Board == nil {
			if shown != nil {
				t.Errorf("%s has no board, but has a picture", entry.Name)
			}
			continue
		}
		if got, want := cellsOf(shown), games.Rows(view.Board); !slices.Equal(got, want) {
			t.Errorf("%s: got the cells %q, want %q", entry.Name, got, want)
		}
		if want := []picture.Figure{{At: render.PicturePoint(view.Position), Main: true}}; !slices.Equal(shown.Figures, want) {
			t.Errorf("%s: got the figures %v, want %v", entry.Name, shown.Figures, want)
		}
	}
}

// A queue is a board with other players in a line, of whom the last is nearest to the first row.
type queue struct {
	games.Board
	players int
}

func (q queue) Apart() (games.Board, []picture.Figure) {
	figures := make([]picture.Figure, q.players)
	for seat := range figures {
		figures[seat] = picture.Figure{Seat: seat, At: picture.Point{q.players - seat, 0}}
	}
	return q.Board, figures
}

func TestAPictureOfACrowdShowsTheNearestForty(t *testing.T) {
	board := mazes.Shipped().Levels()[0].Level.Start().View(games.ViewOptions{}).Board
	figures := render.Page{View: games.View{Board: queue{board, 500}}, Watched: true}.Picture().Figures
	if len(figures) != 40 || figures[0].Seat != 460 || figures[39].Seat != 499 {
		t.Errorf("got %v, want the seats from 460 to 499", figures)
	}
}
