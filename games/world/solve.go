package world

import (
	"slices"

	"warren/games"
)

// search finds a shortest win breadth first, or nil if there is none.
func (l *Level) search() []games.Action {
	type arrival struct {
		from int
		by   games.Direction
	}
	arrivals := map[int]arrival{l.start: {}}
	for queue := []int{l.start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if l.places[at].kind == victory {
			var actions []games.Action
			for ; at != l.start; at = arrivals[at].from {
				actions = append(actions, games.Move(arrivals[at].by))
			}
			slices.Reverse(actions)
			return actions
		}
		for i, to := range l.places[at].links {
			if _, seen := arrivals[to]; !seen && to != nowhere && l.places[to].kind != death {
				arrivals[to] = arrival{at, games.Directions()[i]}
				queue = append(queue, to)
			}
		}
	}
	return nil
}
