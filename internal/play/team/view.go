package team

import (
	"slices"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/picture"
)

// View returns what a player may know, and reports whether they have a part in the game. Its
// board shows the other players, and in a world its message ends with who else is there.
func (g *Game) View(number int) (games.View, bool) {
	p := g.find(number)
	if p == nil {
		return games.View{}, false
	}
	view := g.stateOf(p).View(games.ViewOptions{})
	view.Moves = p.Moves
	if view.Board != nil {
		view.Board = g.boardFor(p)
		view.Tried = slices.DeleteFunc(slices.Clone(view.Exits), func(d games.Direction) bool {
			next := view.Position.Toward(d)
			if view.ThinWalls {
				next = next.Toward(d)
			}
			return !by(g.steps, g.entered, g.level.Size().Index(next))
		})
	}
	if company := g.company(p); company != "" && g.maze == nil && !g.won {
		view.Message += "\n\n" + company
	}
	return view, true
}

// Followed returns the player whom a watcher follows: the first who is still on their way, or
// else the first of all. It returns 0 if there are no players.
func (g *Game) Followed() int {
	if len(g.players) == 0 {
		return 0
	}
	return g.players[max(slices.IndexFunc(g.players, func(p player) bool { return p.State == Active }), 0)].number
}

// Map returns what the team knows of the level, without the players. It is nil for a level that has no board.
func (g *Game) Map() games.Board {
	if g.level.Size() == (games.Size{}) {
		return nil
	}
	return &board{game: g, step: g.steps}
}

// Explored counts the places that anyone has entered. The map changes only when this does.
func (g *Game) Explored() int { return len(g.entered) }

// Position returns a player's cell, and reports whether they are on a board.
func (g *Game) Position(number int) (games.Point, bool) {
	p := g.find(number)
	if p == nil || p.State == Absent || g.level.Size() == (games.Size{}) {
		return games.Point{}, false
	}
	return g.pointOf(p.place), true
}

// A board is what the team knew at one step.
type board struct {
	game  *Game
	step  int
	marks map[int]games.Cell // the players, by their places
	// viewer is the number of the player whose board it is, or 0 in a replay.
	viewer int
}

func (g *Game) boardFor(viewer *player) *board {
	b := &board{game: g, step: g.steps, marks: map[int]games.Cell{}, viewer: viewer.number}
	for _, p := range g.players {
		switch _, taken := b.marks[p.place]; {
		case p.State == Absent || (p.State == Arrived && g.maze != nil): // nobody hides the exit
		case taken:
			b.marks[p.place] = render.Crowd
		default:
			b.marks[p.place] = render.Mark(g.name(p.number))
		}
	}
	if viewer.State != Absent {
		b.marks[viewer.place] = games.Player
	}
	return b
}

func (b *board) Size() games.Size { return b.game.level.Size() }

func (b *board) At(p games.Point) games.Cell {
	g, place := b.game, b.Size().Index(p)
	switch mark, marked := b.marks[place]; {
	case marked:
		return mark
	case by(b.step, g.entered, place) && (g.maze == nil || g.maze.At(p) != games.Exit):
		return games.Trail
	case by(b.step, g.seen, place):
		return g.maze.At(p)
	}
	return games.Unseen
}

// Marked returns the cells that show players. Between two steps, a board changes only there and
// around the player who acted.
func (b *board) Marked() []games.Point {
	points := make([]games.Point, 0, len(b.marks))
	for place := range b.marks {
		points = append(points, b.game.pointOf(place))
	}
	return points
}

// Apart implements [render.SharedBoard]. Call it before the game's next step.
func (b *board) Apart() (games.Board, []picture.Figure) {
	var others []picture.Figure
	for _, p := range b.game.players {
		if p.State != Absent && p.number != b.viewer {
			others = append(others, picture.Figure{
				Seat: p.number, Name: b.game.name(p.number), At: render.PicturePoint(b.game.pointOf(p.place)), Won: p.State == Arrived,
			})
		}
	}
	return &board{game: b.game, step: b.step}, others
}
