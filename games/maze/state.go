package maze

import (
	"warren/games"
	"warren/games/internal/cellset"
	"warren/games/internal/ways"
)

// A state never changes once it has been returned.
type state struct {
	level    *Level
	position games.Point
	trail    cellset.Set // the cells that the player has left
	moves    int
}

func (s *state) Step(action games.Action) (games.State, games.Outcome) {
	next := s.level.ahead(s.position, action.Direction)
	switch {
	case s.won():
		return s, games.Outcome{Event: games.Invalid, Message: "The game is over."}
	case !action.IsMove():
		return s, games.Outcome{Event: games.Invalid, Message: "In a maze you can go north, east, south or west."}
	case !s.level.size.Contains(next):
		return s, blocked(action.Direction, "that is the edge of the maze")
	case s.level.at(next) == games.Wall:
		return s, blocked(action.Direction, "a wall is in the way")
	}
	outcome := games.Outcome{Event: games.Moved}
	if s.visitedBefore(next) {
		outcome = games.Outcome{Event: games.Revisited, Message: "You seem a little lost: you have been here before."}
	}
	return &state{level: s.level, position: next, trail: s.trail.With(s.level.size.Index(s.position)), moves: s.moves + 1}, outcome
}

func blocked(d games.Direction, reason string) games.Outcome {
	return games.Outcome{Event: games.Blocked, Message: "You cannot go " + d.Name() + ": " + reason + "."}
}

func (s *state) View(options games.ViewOptions) games.View {
	view := games.View{Status: games.Playing, Moves: s.moves, Position: s.position, Board: board{s}, ThinWalls: s.level.thinWalls}
	if options.Fog {
		view.Board = foggedBoard{board{s}}
	}
	if s.won() {
		view.Status = games.Won
		return view
	}
	var out ways.List
	for _, d := range games.Directions() {
		if next := s.level.ahead(s.position, d); s.level.isOpen(next) {
			out.Add(d, s.visitedBefore(next))
		}
	}
	view.Exits, view.Tried = out.Slices()
	return view
}

func (s *state) won() bool { return s.level.at(s.position) == games.Exit }

func (s *state) visitedBefore(p games.Point) bool { return s.trail.Has(s.level.size.Index(p)) }

// hasSeen reports whether the player has stood on p or on one of the eight cells
// around it.
func (s *state) hasSeen(p games.Point) bool {
	for row := p.Row - 1; row <= p.Row+1; row++ {
		for column := p.Column - 1; column <= p.Column+1; column++ {
			if near := (games.Point{Row: row, Column: column}); near == s.position || (s.level.size.Contains(near) && s.visitedBefore(near)) {
				return true
			}
		}
	}
	return false
}

// A board is only a pointer, so putting one in a view allocates nothing.
type board struct{ state *state }

func (b board) Size() games.Size { return b.state.level.size }

func (b board) At(p games.Point) games.Cell {
	s := b.state
	index := s.level.size.Index(p)
	switch cell := s.level.cells[index]; {
	case p == s.position:
		return games.Player
	case cell != games.Wall && s.trail.Has(index):
		return games.Trail
	default:
		return cell
	}
}

type foggedBoard struct{ board }

func (b foggedBoard) At(p games.Point) games.Cell {
	cell := b.board.At(p)
	if cell != games.Trail && !b.state.hasSeen(p) {
		return games.Unseen
	}
	return cell
}
