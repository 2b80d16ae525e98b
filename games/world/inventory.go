package world

import (
	"slices"

	"warren/games"
)

// carried is the value in state.itemPlaces for an item that the player carries.
const carried = -1

// findItem returns the index of the item with a letter, and reports whether that
// item is at the given place.
func (s *state) findItem(letter string, place int) (int, bool) {
	i := s.level.itemIndex(letter)
	return i, i >= 0 && s.itemPlaces[i] == place
}

func (s *state) carries(letter string) bool {
	_, ok := s.findItem(letter, carried)
	return ok
}

// take picks up an item. It gives the same refusal for an item that lies elsewhere
// as for one that does not exist, so that guessing letters reveals nothing.
func (s *state) take(letter string) (games.State, games.Outcome) {
	i, ok := s.findItem(letter, s.at)
	switch {
	case s.carries(letter):
		return s, games.Outcome{Event: games.Invalid, Message: "You already have that."}
	case !ok:
		return s, games.Outcome{Event: games.Invalid, Message: "There is no such item here."}
	}
	return s.withItemAt(i, carried), games.Outcome{Event: games.Took, Message: "You take " + s.level.items[i].called() + "."}
}

func (s *state) drop(letter string) (games.State, games.Outcome) {
	i, ok := s.findItem(letter, carried)
	if !ok {
		return s, games.Outcome{Event: games.Invalid, Message: "You are not carrying that."}
	}
	return s.withItemAt(i, s.at), games.Outcome{Event: games.Dropped, Message: "You drop " + s.level.items[i].called() + "."}
}

func (s *state) withItemAt(i, place int) *state {
	next := *s
	next.itemPlaces = slices.Clone(s.itemPlaces)
	next.itemPlaces[i] = place
	return &next
}

func (s *state) inventory() *games.Inventory {
	if len(s.level.items) == 0 {
		return nil
	}
	var inventory games.Inventory
	for i, it := range s.level.items {
		shown := games.Item{Letter: it.Letter, Name: it.Name, Detail: it.Detail}
		switch s.itemPlaces[i] {
		case s.at:
			shown.Text = it.Lying
			if it.Name != "" && s.at != it.Place { // a story's sentence is about where the item began
				shown.Text = it.lyingAnywhere()
			}
			inventory.Here = append(inventory.Here, shown)
		case carried:
			shown.Text = it.Carried
			inventory.Carried = append(inventory.Carried, shown)
			inventory.Points += it.Points
		}
	}
	return &inventory
}
