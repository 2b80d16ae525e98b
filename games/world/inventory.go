package world

import (
	"slices"

	"warren/games"
)

// carried stands in for the place of an item that the player has.
const carried = -1

// find gives the index of the item with a letter, if it is in a place.
func (s state) find(letter string, place int) (int, bool) {
	i := slices.IndexFunc(s.level.items, func(it item) bool { return it.Letter == letter })
	return i, i >= 0 && s.itemPlaces[i] == place
}

func (s state) carries(letter string) bool {
	_, ok := s.find(letter, carried)
	return ok
}

// take refuses an item that lies elsewhere in the same words as one that does
// not exist, so that guessing letters tells nothing.
func (s state) take(letter string) (games.State, games.Outcome) {
	i, ok := s.find(letter, s.at)
	switch {
	case s.carries(letter):
		return s, games.Outcome{Event: games.Invalid, Message: "You already have that."}
	case !ok:
		return s, games.Outcome{Event: games.Invalid, Message: "There is no such item here."}
	}
	return s.withItemAt(i, carried), games.Outcome{Event: games.Took, Message: "You take (" + letter + ")."}
}

func (s state) drop(letter string) (games.State, games.Outcome) {
	i, ok := s.find(letter, carried)
	if !ok {
		return s, games.Outcome{Event: games.Invalid, Message: "You are not carrying that."}
	}
	return s.withItemAt(i, s.at), games.Outcome{Event: games.Dropped, Message: "You drop (" + letter + ")."}
}

func (s state) withItemAt(i, place int) state {
	s.itemPlaces = slices.Clone(s.itemPlaces)
	s.itemPlaces[i] = place
	return s
}

func (s state) inventory() *games.Inventory {
	if len(s.level.items) == 0 {
		return nil
	}
	var inventory games.Inventory
	for i, it := range s.level.items {
		switch s.itemPlaces[i] {
		case s.at:
			inventory.Here = append(inventory.Here, games.Item{Letter: it.Letter, Text: it.Lying})
		case carried:
			inventory.Carried = append(inventory.Carried, games.Item{Letter: it.Letter, Text: it.Carried})
			inventory.Points += it.Points
		}
	}
	return &inventory
}
