package manhunt

import (
	"warren/games"
	"warren/games/internal/cellset"
	"warren/games/internal/ways"
)

// A state never changes once it has been returned.
type state struct {
	board
	target games.Point
	moves  int
}

// searching returns the state after a search at a point.
func (s state) searching(at games.Point) *state {
	s.board = board{at: at, searched: s.searched.With(size.Index(at)), found: at == s.target}
	return &s
}

func (s *state) Step(action games.Action) (games.State, games.Outcome) {
	to := s.at.Toward(action.Direction)
	switch {
	case s.found:
		return s, games.Outcome{Event: games.Invalid, Message: "The search is over."}
	case !action.IsMove():
		return s, games.Outcome{Event: games.Invalid, Message: "Search north, east, south or west."}
	case !size.Contains(to):
		return s, games.Outcome{Event: games.Blocked, Message: "The map ends here. You cannot search further " + action.Direction.Name() + "."}
	}
	event := games.Moved
	if s.searched.Has(size.Index(to)) {
		event = games.Revisited
	}
	next := s.searching(to)
	next.moves++
	return next, games.Outcome{Event: event}
}

func (s *state) View(games.ViewOptions) games.View {
	v := games.View{
		Status:   games.Playing,
		Moves:    s.moves,
		Position: s.at,
		Board:    &s.board,
	}
	switch {
	case s.found:
		v.Status, v.Message = games.Won, "You have found the target!"
		return v
	case s.moves == 0:
		v.Message = "The target is hiding on this map. Choose a direction to search."
	default:
		v.Hint = Hint(s.at, s.target)
		v.Message = hintMessages[v.Hint]
	}
	var out ways.List
	for _, d := range games.Directions() {
		if to := s.at.Toward(d); size.Contains(to) {
			out.Add(d, s.searched.Has(size.Index(to)))
		}
	}
	v.Exits, v.Tried = out.Slices()
	return v
}

var hintMessages = map[games.Direction]string{
	games.North: "Nobody here. Search further north.",
	games.East:  "Nobody here. Search further east.",
	games.South: "Nobody here. Search further south.",
	games.West:  "Nobody here. Search further west.",
}

// A board is not told where the target is, so it cannot give that away.
type board struct {
	at       games.Point
	searched cellset.Set
	found    bool
}

func (b *board) Size() games.Size { return size }

func (b *board) At(p games.Point) games.Cell {
	switch {
	case p == b.at && b.found:
		return games.Target
	case p == b.at:
		return games.Investigator
	case b.searched.Has(size.Index(p)):
		return games.Searched
	}
	return games.Unsearched
}
