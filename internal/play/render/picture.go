package render

import (
	"cmp"
	"slices"

	"warren/games"
	"warren/internal/text/picture"
)

// maxOthers is the most other players that a picture shows. They are the nearest ones.
const maxOthers = 40

// A SharedBoard is a board that shows other players in place of the cells on which they stand.
type SharedBoard interface {
	games.Board
	// Apart returns the board without those players, and the players.
	Apart() (games.Board, []picture.Figure)
}

// PicturePoint returns a point as a picture has it.
func PicturePoint(p games.Point) picture.Point { return picture.Point{p.Row, p.Column} }

// Picture returns the page's board for a browser to paint, or nil if the game has none. It holds
// nothing that the view does not.
func (p Page) Picture() *picture.Picture {
	view := p.View
	if view.Board == nil || view.Board.Size().Rows == 0 {
		return nil
	}
	scene := picture.Scene{
		Label: "A map of where the players are.", Focus: PicturePoint(view.Position), Hint: string(view.Hint),
		Seamless: p.Style.Seamless, ThinWalls: view.ThinWalls, Axes: p.Style.Axes, Inset: p.Style.Layout == StoryLayout,
		Steered: p.Steered && view.Status == games.Playing,
	}
	board := view.Board
	if shared, isShared := board.(SharedBoard); isShared {
		board, scene.Figures = shared.Apart()
		scene.Figures = nearest(scene.Figures, scene.Focus)
	}
	if !p.Watched {
		scene.Label, scene.Final = "A map. "+Sentence(p.Style, view), view.Status != games.Playing
		scene.Figures = append(scene.Figures, picture.Figure{
			At: scene.Focus, Main: true, Target: board.At(view.Position) == games.Target, Won: view.Status == games.Won,
		})
	}
	return &picture.Picture{
		Rows: board.Size().Rows, Columns: board.Size().Columns, Scene: scene,
		Cell: func(at picture.Point) byte { return byte(board.At(games.Point{Row: at[0], Column: at[1]})) },
	}
}

// nearest returns the figures that a picture has space for, in the order of their seats.
func nearest(figures []picture.Figure, to picture.Point) []picture.Figure {
	distance := func(f picture.Figure) int {
		rows, columns := f.At[0]-to[0], f.At[1]-to[1]
		return rows*rows + columns*columns
	}
	slices.SortFunc(figures, func(a, b picture.Figure) int { return cmp.Or(distance(a)-distance(b), a.Seat-b.Seat) })
	figures = figures[:min(len(figures), maxOthers)]
	slices.SortFunc(figures, func(a, b picture.Figure) int { return a.Seat - b.Seat })
	return figures
}
