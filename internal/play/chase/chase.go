// Package chase is a manhunt whose target is a player.
//
// Play goes in rounds. Each searcher searches twice, and then the target moves
// once or stays. The searchers win by finding the target within their searches.
package chase

import (
	"math/rand/v2"

	"warren/games"
	"warren/games/manhunt"
)

const searchesPerRound = 2

var size = games.Size{Rows: manhunt.Side, Columns: manhunt.Side}

// A Game is one chase. It belongs to one goroutine at a time, and knows no clock.
type Game struct {
	start, target games.Point
	searchers     map[int]*searcher
	limit         int

	round       int // from 0
	targetsTurn bool
	targetMoves int
	// Finder is who found the target, once Status is Won.
	Finder int
	// Status is the searchers'.
	Status games.Status
}

type searcher struct {
	at        games.Point
	searched  Board
	hint      games.Direction
	searches  int
	thisRound int
}

// The sides start this many steps apart. The gap varies because a large team
// closes it at a steady rate, so one fixed gap would always favour the same side.
const nearestStart, furthestStart = 6, 9

// New places the two sides at random, for a chase by so many searchers.
func New(random *rand.Rand, searchers int) *Game {
	g := &Game{searchers: map[int]*searcher{}, limit: Limit(searchers), Status: games.Playing}
	anywhere := func() games.Point { return games.Point{Row: random.IntN(size.Rows), Column: random.IntN(size.Columns)} }
	apart := nearestStart + random.IntN(furthestStart-nearestStart+1)
	for distance(g.start, g.target) != apart {
		g.start, g.target = anywhere(), anywhere()
	}
	return g
}

// Limit is how many searches each of so many searchers has.
func Limit(searchers int) int {
	switch {
	case searchers >= 5:
		return 12
	case searchers >= 2:
		return 14
	}
	return 16
}

func distance(a, b games.Point) int {
	return max(a.Row-b.Row, b.Row-a.Row) + max(a.Column-b.Column, b.Column-a.Column)
}

// Add puts a searcher on the start, unless they are playing already.
func (g *Game) Add(id int) { g.searcher(id) }

func (g *Game) searcher(id int) *searcher {
	if g.searchers[id] == nil {
		g.searchers[id] = &searcher{at: g.start}
	}
	return g.searchers[id]
}

// TargetsTurn reports whether the searchers are waiting for the target.
func (g *Game) TargetsTurn() bool { return g.targetsTurn }

// MaySearch reports whether a searcher has a search left in this round.
func (g *Game) MaySearch(id int) bool {
	return g.Status == games.Playing && !g.targetsTurn && g.searcher(id).thisRound < searchesPerRound
}

// SearchesLeft is the most that any searcher has left.
func (g *Game) SearchesLeft() int {
	if g.targetsTurn {
		return g.limit - (g.round+1)*searchesPerRound
	}
	return g.limit - g.round*searchesPerRound
}

var notNow = games.Outcome{Event: games.Invalid, Message: "It is not your turn."}

func offTheMap(d games.Direction) games.Outcome {
	return games.Outcome{Event: games.Blocked, Message: "The map ends here. You cannot go further " + d.Name() + "."}
}

// Search moves a searcher, who then has a hint towards where the target is now.
func (g *Game) Search(id int, d games.Direction) games.Outcome {
	s := g.searcher(id)
	to := s.at.Toward(d)
	switch {
	case !g.MaySearch(id):
		return notNow
	case to == s.at:
		return games.Outcome{Event: games.Invalid, Message: "In a chase you can search north, east, south or west."}
	case !size.Contains(to):
		return offTheMap(d)
	}
	s.searched[size.Index(s.at)] = games.Searched
	s.at = to
	s.searches++
	s.thisRound++
	if to == g.target {
		g.Status, g.Finder = games.Won, id
	} else {
		s.hint = manhunt.Hint(to, g.target)
	}
	return games.Outcome{Event: games.Moved}
}

// EndSearches gives the turn to the target. Searches not made are lost.
func (g *Game) EndSearches() {
	if g.targetsTurn = true; g.Status == games.Playing && g.SearchesLeft() <= 0 {
		g.Status = games.Lost
	}
}

// Flee moves the target and starts the next round. No direction is to stay.
func (g *Game) Flee(d games.Direction) games.Outcome {
	to := g.target.Toward(d)
	switch {
	case g.Status != games.Playing || !g.targetsTurn:
		return notNow
	case !size.Contains(to):
		return offTheMap(d)
	}
	if to != g.target {
		for _, s := range g.searchers {
			if s.at == to {
				return games.Outcome{Event: games.Blocked, Message: "A searcher is standing there."}
			}
		}
		g.targetMoves++
	}
	g.target, g.targetsTurn = to, false
	g.round++
	for _, s := range g.searchers {
		s.thisRound = 0
	}
	return games.Outcome{Event: games.Moved}
}

// Searches counts a searcher's searches so far.
func (g *Game) Searches(id int) int { return g.searcher(id).searches }
