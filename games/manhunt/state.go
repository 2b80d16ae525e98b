package manhunt

import (
	"warren/games"
	"warren/games/internal/cellset"
)

type state struct {
	at, target games.Point
	searched   cellset.Set
	moves      int
}

func (s state) found() bool { return s.at == s.target }

func (s state) Step(action games.Action) (games.State, games.Outcome) {
	to := s.at.Toward(action.Direction)
	switch {
	case s.found():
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
	s.at, s.searched, s.moves = to, s.searched.With(size.Index(to)), s.moves+1
	return s, games.Outcome{Event: event}
}

func (s state) View(games.ViewOptions) games.View {
	v := games.View{
		Status:   games.Playing,
		Moves:    s.moves,
		Position: s.at,
		Board:    board{s.at, s.searched, s.found()},
	}
	switch {
	case s.found():
		v.Status, v.Message = games.Won, "You have found the target!"
		return v
	case s.moves == 0:
		v.Message = "The target is hiding on this map. Choose a direction to search."
	default:
		v.Hint = Hint(s.at, s.target)
		v.Message = "Nobody here. Search further " + v.Hint.Name() + "."
	}
	for _, d := range games.Directions() {
		to := s.at.Toward(d)
		if !size.Contains(to) {
			continue
		}
		v.Exits = append(v.Exits, d)
		if s.searched.Has(size.Index(to)) {
			v.Tried = append(v.Tried, d)
		}
	}
	return v
}

// A board is not told where the target is, so it cannot give that away.
type board struct {
	at       games.Point
	searched cellset.Set
	found    bool
}

func (b board) Size() games.Size { return size }

func (b board) At(p games.Point) games.Cell {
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
