// Package chase is a manhunt whose target is a player.
//
// Play goes in rounds. Each searcher searches twice, and then the target moves
// once or stays. The searchers win if they find the target before their searches
// run out.
package chase

import (
	"math/rand/v2"

	"warren/games"
	"warren/games/manhunt"
)

const searchesPerRound = 2

var size = games.Size{Rows: manhunt.Side, Columns: manhunt.Side}

// A Game is one chase. It is not safe for concurrent use. It has no clock: the caller
// decides when a turn's time is up.
type Game struct {
	start, target games.Point
	searchers     map[int]*searcher
	limit         int // searches for each searcher in the whole game

	round       int // from 0
	targetsTurn bool
	targetMoves int
	// Finder is the ID of the searcher who found the target, once Status is Won.
	Finder int
	// Status is the result from the searchers' side: Won means the target was found.
	Status games.Status
}

type searcher struct {
	at        games.Point
	searched  Board
	hint      games.Direction
	searches  int
	thisRound int // searches made in the current round
}

// The two sides start this many steps apart. The gap varies because a large team
// closes it at a steady rate, so a fixed gap would always favour the same side.
const minStartGap, maxStartGap = 6, 9

// New starts a chase for the given number of searchers, and places the two sides at random.
func New(random *rand.Rand, searchers int) *Game {
	g := &Game{searchers: map[int]*searcher{}, limit: SearchLimit(searchers), Status: games.Playing}
	anywhere := func() games.Point { return games.Point{Row: random.IntN(size.Rows), Column: random.IntN(size.Columns)} }
	apart := minStartGap + random.IntN(maxStartGap-minStartGap+1)
	for distance(g.start, g.target) != apart {
		g.start, g.target = anywhere(), anywhere()
	}
	return g
}

// SearchLimit returns how many searches each searcher gets in a team of the given size.
func SearchLimit(searchers int) int {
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

// Add puts a new searcher on the start. It does nothing if the searcher is already playing.
func (g *Game) Add(id int) { g.searcher(id) }

// searcher returns the searcher with an ID, and adds one at the start if there is none.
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

// SearchesThisRound returns how many searches a searcher has made since the target last had a turn.
func (g *Game) SearchesThisRound(id int) int { return g.searcher(id).thisRound }

// SearchesLeft returns how many searches each searcher has in the rounds that remain.
// It counts the current round in full until the target's turn begins.
func (g *Game) SearchesLeft() int {
	if g.targetsTurn {
		return g.limit - (g.round+1)*searchesPerRound
	}
	return g.limit - g.round*searchesPerRound
}

var notYourTurn = games.Outcome{Event: games.Invalid, Message: "It is not your turn."}

func offTheMap(d games.Direction) games.Outcome {
	return games.Outcome{Event: games.Blocked, Message: "The map ends here. You cannot go further " + d.Name() + "."}
}

// Search moves a searcher one cell. If the target is not there, the searcher gets a
// hint towards its current position.
func (g *Game) Search(id int, d games.Direction) games.Outcome {
	s := g.searcher(id)
	to := s.at.Toward(d)
	switch {
	case !g.MaySearch(id):
		return notYourTurn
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

// EndSearches passes the turn to the target. The round's unused searches are lost.
// If it was the last round, the searchers lose.
func (g *Game) EndSearches() {
	g.targetsTurn = true
	if g.Status == games.Playing && g.SearchesLeft() <= 0 {
		g.Status = games.Lost
	}
}

// MoveTarget moves the target and starts the next round. An empty direction means that
// the target stays where it is.
func (g *Game) MoveTarget(d games.Direction) games.Outcome {
	to := g.target.Toward(d)
	switch {
	case g.Status != games.Playing || !g.targetsTurn:
		return notYourTurn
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
