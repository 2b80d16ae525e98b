package world

import (
	"warren/games"
	"warren/internal/cellset"
)

type state struct {
	level   *Level
	at      int
	visited cellset.Set
	moves   int
}

func (s state) here() place { return s.level.places[s.at] }

func (s state) status() games.Status {
	switch s.here().kind {
	case victory:
		return games.Won
	case death:
		return games.Lost
	default:
		return games.Playing
	}
}

func (s state) Step(action games.Action) (games.State, games.Outcome) {
	if s.status() != games.Playing {
		return s, games.Outcome{Event: games.Invalid, Message: "The adventure is over."}
	}
	if !action.IsMove() {
		return s, games.Outcome{Event: games.Invalid, Message: "Go north, east, south or west."}
	}
	to := s.here().toward(action.Direction)
	if to == nowhere {
		return s, games.Outcome{Event: games.Blocked, Message: "You cannot go " + action.Direction.Name() + " from here."}
	}
	event := games.Moved
	if s.visited.Has(to) {
		event = games.Revisited
	}
	s.at, s.visited, s.moves = to, s.visited.With(to), s.moves+1
	return s, games.Outcome{Event: event}
}

func (s state) View(games.ViewOptions) games.View {
	v := games.View{
		Status:   s.status(),
		Moves:    s.moves,
		Position: s.level.point(s.at),
		Board:    board{s.level.size, s.at, s.visited},
		Message:  s.message(),
	}
	if v.Status != games.Playing {
		return v
	}
	for i, to := range s.here().links {
		if to == nowhere {
			continue
		}
		v.Exits = append(v.Exits, games.Directions()[i])
		if s.visited.Has(to) {
			v.Tried = append(v.Tried, games.Directions()[i])
		}
	}
	return v
}

func (s state) message() string {
	description := s.level.descriptions[s.here().description]
	switch {
	case s.moves == 0 && s.level.opening != "":
		return s.level.opening + "\n\n" + description
	case s.status() != games.Playing && s.level.closing != "":
		return description + "\n\n" + s.level.closing
	}
	return description
}

type board struct {
	size    games.Size
	at      int
	visited cellset.Set
}

func (b board) Size() games.Size { return b.size }

func (b board) At(p games.Point) games.Cell {
	switch index := b.size.Index(p); {
	case index == b.at:
		return games.Player
	case b.visited.Has(index):
		return games.Trail
	}
	return games.Unseen
}
