package chase

import (
	"cmp"
	"fmt"
	"slices"

	"warren/games"
	"warren/games/manhunt"
)

// SearcherView returns what one searcher sees. It shows the target only to the
// searcher who found it.
func (g *Game) SearcherView(id int) games.View {
	s := g.searcher(id)
	board := s.searched
	view := games.View{Status: g.Status, Moves: s.searches, Position: s.at, Exits: g.exits(s.at), Hint: s.hint}
	board[size.Index(s.at)] = games.Investigator
	switch {
	case g.Status == games.Won && g.Finder == id:
		board[size.Index(s.at)] = games.Target
		view.Hint, view.Message = "", "You have found the target!"
	case s.hint == "":
		view.Message = "The target is hiding, and moves after every two searches."
	default:
		view.Message = fmt.Sprintf("Nobody here. Search further %s.", s.hint.Name())
	}
	for _, d := range view.Exits {
		if board.At(s.at.Toward(d)) == games.Searched {
			view.Tried = append(view.Tried, d)
		}
	}
	view.Board = board
	return view
}

// SearcherAt returns where a searcher stands, which every player may know.
func (g *Game) SearcherAt(id int) games.Point { return g.searcher(id).at }

// TargetView returns what the target sees, which includes every searcher. Its status
// is from the target's side.
func (g *Game) TargetView() games.View {
	var board Board
	for _, s := range g.searchers {
		board[size.Index(s.at)] = games.Investigator
	}
	// Go through the board, not the map of searchers, so that a tie for nearest is
	// settled the same way at every redraw.
	nearest, least := g.start, len(board)
	for i, cell := range board {
		p := pointAt(i)
		if cell == games.Investigator && distance(p, g.target) < least {
			nearest, least = p, distance(p, g.target)
		}
	}
	board[size.Index(g.target)] = games.Target
	exits := slices.DeleteFunc(g.exits(g.target), func(d games.Direction) bool { return board.At(g.target.Toward(d)) == games.Investigator })
	return games.View{
		Status: map[games.Status]games.Status{games.Playing: games.Playing, games.Won: games.Lost, games.Lost: games.Won}[g.Status],
		Moves:  g.targetMoves, Position: g.target, Exits: exits, Board: board,
		Message: fmt.Sprintf("You are T. The nearest searcher is at X %d, Y %d.", nearest.Column, nearest.Row),
	}
}

// exits returns the directions that stay on the map, or none once the game is over.
func (g *Game) exits(from games.Point) []games.Direction {
	var exits []games.Direction
	for _, d := range games.Directions() {
		if g.Status == games.Playing && size.Contains(from.Toward(d)) {
			exits = append(exits, d)
		}
	}
	return exits
}

// A Board is a chase's map. It is an array, so assigning it makes a copy. A zero cell
// is unsearched.
type Board [manhunt.Side * manhunt.Side]games.Cell

// pointAt returns the position of the cell that has an index in a [Board].
func pointAt(index int) games.Point {
	return games.Point{Row: index / size.Columns, Column: index % size.Columns}
}

// Size returns the size of every manhunt's map.
func (Board) Size() games.Size { return size }

// At returns the cell at p.
func (b Board) At(p games.Point) games.Cell { return cmp.Or(b[size.Index(p)], games.Unsearched) }
