package world

import (
	"slices"

	"warren/games"
)

// Amid returns the state as it is in a world that the player shares with others. Package team
// finds this method through an interface of its own, so it is no part of the public API.
//
// moves replaces the count of moves. items says where each item that has been moved is now, by
// its letter: a place, -1 if this player carries it, or any lower number if someone else does.
// entered reports whether anyone has been in a place, whose obstacle then stays open.
func (s *state) Amid(moves int, items map[string]int, entered func(place int) bool) games.State {
	next := *s
	next.moves, next.entered, next.itemPlaces = moves, entered, slices.Clone(s.itemPlaces)
	for i, it := range s.level.items {
		if place, moved := items[it.Letter]; moved {
			next.itemPlaces[i] = place
		}
	}
	return &next
}

// obstacleAt returns the obstacle that guards a place, or nil if it has none or it stands open.
func (s *state) obstacleAt(place int) *obstacle {
	o := s.level.places[place].obstacle
	if o == nil || o.StaysOpen && s.visited.Has(place) || s.entered != nil && s.entered(place) {
		return nil
	}
	return o
}

// endsStory reports whether the adventure is over. In a shared world, a death does not end it.
func (s *state) endsStory() bool {
	return s.status() == games.Won || (s.status() == games.Lost && s.entered == nil)
}
