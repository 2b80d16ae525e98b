package generate

import (
	"slices"
	"strings"

	"warren/games"
)

// Hazards returns the directions that the description of a place in a generated world warns
// against, in the order of [games.Directions]. It returns an empty list if the place has no
// warning, and nil if the text does not describe such a place.
//
// It reads only the text, so it tells a program no more than a person is told. A level's stored
// form, and so its hash, needs nothing added for it.
func Hazards(description string) []games.Direction {
	for _, t := range themes {
		if len(directionsIn(description, t.ways)) > 0 {
			return directionsIn(description, t.warning)
		}
	}
	return nil
}

// directionsIn finds the sentence that a format wrote, and returns the directions that it lists.
// The result is never nil.
func directionsIn(text, format string) []games.Direction {
	directions := []games.Direction{}
	before, after, _ := strings.Cut(format, "%s")
	_, rest, _ := strings.Cut(text, before)
	list, _, found := strings.Cut(rest, after)
	if !found {
		return directions
	}
	words := strings.Fields(strings.ReplaceAll(list, ",", " "))
	for _, d := range games.Directions() {
		if slices.Contains(words, d.Name()) {
			directions = append(directions, d)
		}
	}
	return directions
}
