package world

import (
	"warren/games"
	"warren/games/internal/cellset"
	"warren/games/internal/ways"
)

// A state never changes once it has been returned.
type state struct {
	board
	level *Level
	moves int
	// itemPlaces holds the place of each of the level's items, or carried. States
	// share the slice, so it must be copied before a change.
	itemPlaces []int
	// entered is nil unless the world is shared. See [state.Amid].
	entered func(place int) bool
}

func (s *state) here() place { return s.level.places[s.at] }

func (s *state) status() games.Status {
	switch s.here().kind {
	case victory:
		return games.Won
	case death:
		return games.Lost
	default:
		return games.Playing
	}
}

func (s *state) Step(action games.Action) (games.State, games.Outcome) {
	if s.status() != games.Playing {
		return s, games.Outcome{Event: games.Invalid, Message: "The adventure is over."}
	}
	switch hasItems := len(s.level.items) > 0; {
	case action.IsMove():
		return s.move(action.Direction)
	case action.Verb == games.Take && hasItems:
		return s.take(action.Item)
	case action.Verb == games.Drop && hasItems:
		return s.drop(action.Item)
	}
	return s, games.Outcome{Event: games.Invalid, Message: "Go north, east, south or west."}
}

func (s *state) move(d games.Direction) (games.State, games.Outcome) {
	to := s.here().toward(d)
	if to == nowhere {
		return s, games.Outcome{Event: games.Blocked, Message: "You cannot go " + d.Name() + " from here."}
	}
	outcome := games.Outcome{Event: games.Moved}
	if o := s.obstacleAt(to); o != nil {
		if s.lacksKeyFor(to) {
			return s, games.Outcome{Event: games.Blocked, Message: s.level.descriptions[o.Refusal]}
		}
		outcome.Message = s.level.descriptions[o.Passage]
	}
	if s.visited.Has(to) {
		outcome.Event = games.Revisited
	}
	next := *s
	next.at, next.visited, next.moves = to, s.visited.With(to), s.moves+1
	return &next, outcome
}

func (s *state) lacksKeyFor(place int) bool {
	o := s.obstacleAt(place)
	return o != nil && !s.carries(o.Key)
}

func (s *state) View(games.ViewOptions) games.View {
	v := games.View{Status: s.status(), Moves: s.moves, Message: s.message(), Inventory: s.inventory()}
	if s.level.isGraph() {
		v.Place = s.at
	} else {
		v.Position, v.Board = s.level.point(s.at), &s.board
	}
	if v.Status != games.Playing {
		return v
	}
	for _, thing := range s.here().scenery {
		for _, name := range thing.Names {
			v.Scenery = append(v.Scenery, games.Item{Name: name, Detail: thing.Detail})
		}
	}
	var out ways.List
	for i, to := range s.here().links {
		if to != nowhere && !s.lacksKeyFor(to) {
			out.Add(games.Directions()[i], s.visited.Has(to))
		}
	}
	v.Exits, v.Tried = out.Slices()
	return v
}

func (s *state) message() string {
	description := s.level.descriptions[s.here().description]
	switch {
	case s.moves == 0 && s.level.opening != "":
		return s.level.opening + "\n\n" + description
	case s.endsStory() && s.level.closing != "":
		return description + "\n\n" + s.level.closing
	}
	return description
}

// A board is the part of a state that a map shows.
type board struct {
	size    games.Size
	at      int
	visited cellset.Set
}

func (b *board) Size() games.Size { return b.size }

func (b *board) At(p games.Point) games.Cell {
	switch index := b.size.Index(p); {
	case index == b.at:
		return games.Player
	case b.visited.Has(index):
		return games.Trail
	}
	return games.Unseen
}
