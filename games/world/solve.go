package world

import (
	"errors"
	"fmt"
	"slices"

	"warren/games"
)

// searchLimit is the most situations that a search may visit. It is larger than the
// most places that a world may have, so only a world with items can exceed it.
const searchLimit = 250_000

var (
	errNoWin       = errors.New("the world cannot be won")
	errSearchLimit = fmt.Errorf("no win was found within the search limit of %d combinations of a place and the items carried", searchLimit)
)

// An itemSet is a set of items, with one bit for each letter.
type itemSet uint32

func setOf(letter string) itemSet { return 1 << (letter[0] - 'a') }

// requiredItems returns what a player must carry to enter the place.
func (p place) requiredItems() itemSet {
	if p.obstacle == nil {
		return 0
	}
	return setOf(p.obstacle.Key)
}

// admits reports whether a player with some items can follow a link, and live.
func (l *Level) admits(to int, held itemSet) bool {
	return to != nowhere && l.places[to].kind != death && l.places[to].requiredItems()&^held == 0
}

// keysByPlace returns the keys that lie at each place. A key is an item that some
// obstacle requires.
func (l *Level) keysByPlace() []itemSet {
	var wanted itemSet
	for _, p := range l.places {
		wanted |= p.requiredItems()
	}
	keys := make([]itemSet, len(l.places))
	for _, it := range l.items {
		keys[it.Place] |= setOf(it.Letter) & wanted
	}
	return keys
}

// A situation is a place and the keys held, which together decide where a player
// can go. Taking an item costs no move and never blocks a route, so the search
// takes every key that it passes.
type situation struct {
	at   int
	held itemSet
}

// An arrival records how the search first reached a situation.
type arrival struct {
	situation
	from int // the index of the previous arrival
	by   games.Direction
}

// search finds a win in the fewest moves, breadth first.
func (l *Level) search() ([]games.Action, error) {
	keys := l.keysByPlace()
	first := situation{l.start, keys[l.start]}
	arrivals, seen := []arrival{{situation: first}}, map[situation]bool{first: true}
	for from := 0; from < len(arrivals); from++ {
		now := arrivals[from]
		for i, to := range l.places[now.at].links {
			if !l.admits(to, now.held) {
				continue
			}
			next := situation{to, now.held | keys[to]}
			if seen[next] {
				continue
			}
			if len(arrivals) == searchLimit {
				return nil, errSearchLimit
			}
			seen[next], arrivals = true, append(arrivals, arrival{next, from, games.Directions()[i]})
			if l.places[to].kind == victory {
				return l.retrace(arrivals), nil
			}
		}
	}
	return nil, errNoWin
}

// retrace returns the actions that lead to the last arrival. They take only the
// items that the route uses.
func (l *Level) retrace(arrivals []arrival) []games.Action {
	var actions []games.Action
	var used itemSet
	for i := len(arrivals) - 1; ; i = arrivals[i].from {
		a := arrivals[i]
		found := a.held
		if i > 0 {
			found &^= arrivals[a.from].held
		}
		for _, it := range l.items {
			if setOf(it.Letter)&found&used != 0 {
				actions = append(actions, games.Action{Verb: games.Take, Item: it.Letter})
			}
		}
		if i == 0 {
			slices.Reverse(actions)
			return actions
		}
		used |= l.places[a.at].requiredItems()
		actions = append(actions, games.Move(a.by))
	}
}

// reachable reports, for each place, whether a player might be able to enter it. It
// assumes that a key can be carried anywhere from where it lies, although one-way
// links may prevent that. This makes it fast enough to need no search limit. A
// place that it reports as unreachable certainly is.
func (l *Level) reachable() []bool {
	keys := l.keysByPlace()
	for held := itemSet(0); ; {
		before := held
		reached := make([]bool, len(l.places))
		reached[l.start] = true
		for queue := []int{l.start}; len(queue) > 0; queue = queue[1:] {
			p := l.places[queue[0]]
			if p.endsGame() {
				continue
			}
			held |= keys[queue[0]]
			for _, to := range p.links {
				if to != nowhere && !reached[to] && l.places[to].requiredItems()&^held == 0 {
					reached[to], queue = true, append(queue, to)
				}
			}
		}
		if held == before {
			return reached
		}
	}
}
