package publishing

import (
	"encoding/json"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// maxSituations limits the search that solves a story, which is repeated at every start-up and
// for every replay. A situation is a place, with a set of the items that open doors.
const maxSituations = 100_000

// What the server's quota charges for a level, besides its text.
const (
	// bytesPerAction is the memory that one action of the solution takes.
	bytesPerAction = 48
	// bytesPerSituation stands for time, so that a full shelf is solved in a few seconds.
	bytesPerSituation = 8
)

// overheadOf returns what the server's quota charges for solving a level and keeping its
// solution. It refuses a level that could take too long to solve.
func overheadOf(entry catalog.Entry) (int, error) {
	places, keys, err := countPlacesAndKeys(entry)
	if err != nil {
		return 0, err
	}
	situations := places << keys
	if situations > maxSituations {
		return 0, safe.Errorf("With %d places, and %d different items that open doors, this story is too costly to solve. "+
			"The number of places, doubled once for each such item, may be at most %d.", places, keys, maxSituations)
	}
	return bytesPerAction*len(entry.Level.Solve()) + bytesPerSituation*situations, nil
}

// countPlacesAndKeys reads a level's stored form, whose names never change. A level on a grid has none.
func countPlacesAndKeys(entry catalog.Entry) (places, keys int, err error) {
	if entry.Level.Size() != (games.Size{}) {
		return 0, 0, nil
	}
	var form struct {
		Level struct {
			Places []struct {
				Obstacle *struct{ Key string } `json:"o"`
			}
		}
	}
	err = json.Unmarshal(entry.Stored(), &form)
	needed := map[string]bool{}
	for _, place := range form.Level.Places {
		if place.Obstacle != nil {
			needed[place.Obstacle.Key] = true
		}
	}
	return len(form.Level.Places), len(needed), err
}
