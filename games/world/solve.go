package world

import (
	"errors"
	"fmt"
	"slices"

	"warren/games"
)

// searchLimit is the most situations that a search may meet. It is above the
// count of places, so only items can take a world past it.
const searchLimit = 250_000

var (
	errNoWin       = errors.New("the world cannot be won")
	errSearchLimit = fmt.Errorf("no win was found within the search limit of %d combinations of a place and the items carried", searchLimit)
)

// letters is a set of items, a bit for each letter.
type letters uint32

func only(letter string) letters { return 1 << (letter[0] - 'a') }

// needs is what a player must carry to enter.
func (p place) needs() letters {
	if p.obstacle == nil {
		return 0
	}
	return only(p.obstacle.Key)
}

// keys gives, for each place, the items in it that some obstacle asks for.
func (l *Level) keys() []letters {
	var wanted letters
	for _, p := range l.places {
		wanted |= p.needs()
	}
	keys := make([]letters, len(l.places))
	for _, it := range l.items {
		keys[it.Place] |= only(it.Letter) & wanted
	}
	return keys
}

// A situation is all that decides where a player can go. Taking is free and
// closes no way, so a search takes every key that it passes.
type situation struct {
	at   int
	held letters
}

type arrival struct {
	situation
	from int // an earlier arrival
	by   games.Direction
}

// search finds a win in the fewest moves, breadth first.
func (l *Level) search() ([]games.Action, error) {
	keys := l.keys()
	first := situation{l.start, keys[l.start]}
	arrivals, seen := []arrival{{situation: first}}, map[situation]bool{first: true}
	for from := 0; from < len(arrivals); from++ {
		now := arrivals[from]
		for i, to := range l.places[now.at].links {
			if to == nowhere || l.places[to].kind == death || l.places[to].needs()&^now.held != 0 {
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

// retrace gives the way to the last arrival, taking only the items it uses.
func (l *Level) retrace(arrivals []arrival) []games.Action {
	var actions []games.Action
	var used letters
	for i := len(arrivals) - 1; ; i = arrivals[i].from {
		a := arrivals[i]
		found := a.held
		if i > 0 {
			found &^= arrivals[a.from].held
		}
		for _, it := range l.items {
			if only(it.Letter)&found&used != 0 {
				actions = append(actions, games.Action{Verb: games.Take, Item: it.Letter})
			}
		}
		if i == 0 {
			slices.Reverse(actions)
			return actions
		}
		used |= l.places[a.at].needs()
		actions = append(actions, games.Move(a.by))
	}
}

// reachable marks the places that a player might enter. It assumes that a key
// can be brought from wherever it lies, which one-way links may prevent, so it
// needs no limit, and what it leaves unmarked is certainly out of reach.
func (l *Level) reachable() []bool {
	keys := l.keys()
	for held := letters(0); ; {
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
				if to != nowhere && !reached[to] && l.places[to].needs()&^held == 0 {
					reached[to], queue = true, append(queue, to)
				}
			}
		}
		if held == before {
			return reached
		}
	}
}
