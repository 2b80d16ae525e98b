package room

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/chase"
)

// A side that is silent loses its turn, so that it cannot stall the other.
const (
	searchTime = 10 * time.Second
	fleeTime   = 5 * time.Second
)

// TargetsTurn is [Snapshot.Turn] while the searchers wait.
const TargetsTurn = "The target's turn."

// chasing is the part of a round that only a chase has.
type chasing struct {
	chase  *chase.Game
	target *seat
	// turnBegan is on the round's clock.
	turnBegan time.Duration
}

// startChase makes each player the target in turn, round by round.
func (r *room) startChase(players []*seat) {
	r.target = players[(r.number-1)%len(players)]
	r.chase = chase.New(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), len(players)-1)
	r.tell(r.target.Name + " is the target.")
}

func (r *room) moveInChase(s *seat, action games.Action) Reply {
	var outcome games.Outcome
	switch {
	case s == r.target && r.chase.TargetsTurn():
		if outcome = r.chase.Flee(action.Direction); !outcome.Refused() {
			r.turnBegan = r.clock()
		}
	case s != r.target && r.chase.MaySearch(s.Seat):
		outcome = r.chase.Search(s.Seat, action.Direction)
	default:
		return Reply{Wait: tickEvery}
	}
	s.moves.Allow()
	if r.chase.Status == games.Won {
		r.finish(fmt.Sprintf("%s found %s. The searchers win!", s.Name, r.target.Name))
	}
	return Reply{Outcome: outcome, Own: r.own(s)}
}

func (r *room) passTurnIfDue() {
	waited := r.clock() - r.turnBegan
	searching := func(s *seat) bool { return !s.Watcher && s != r.target && s.connected() && r.chase.MaySearch(s.Seat) }
	searched := func(s *seat) bool { return !s.Watcher && s != r.target && !r.chase.MaySearch(s.Seat) }
	switch {
	case r.chase.TargetsTurn() && (waited >= fleeTime || r.target.left):
		r.chase.Flee("")
	case r.chase.TargetsTurn():
		return
	case waited >= searchTime || (!slices.ContainsFunc(r.seats, searching) && slices.ContainsFunc(r.seats, searched)):
		r.chase.EndSearches()
	default:
		return
	}
	r.turnBegan, r.changed = r.clock(), true
	if r.chase.Status == games.Lost {
		r.finish(r.target.Name + " got away. The target wins!")
	}
}

func (r *room) chaseView(s *seat) games.View {
	if s == r.target {
		return r.chase.TargetView()
	}
	r.chase.Add(s.Seat)
	return r.chase.SearcherView(s.Seat)
}

func (r *room) standInChase(s *seat, standing *Standing) {
	view := r.chaseView(s)
	standing.Target, standing.Status, standing.Moves = s == r.target, view.Status, view.Moves
	switch {
	case standing.Target:
		standing.Moves = 0 // whether the target moved or stayed is a secret too
	case view.Status == games.Won && r.chase.Finder != s.Seat:
		standing.Status = games.Playing
	}
	if standing.Status == games.Won {
		standing.Time = r.lasted
	}
}

func (r *room) turn() string {
	switch {
	case r.chase == nil || r.phase != Racing:
		return ""
	case r.chase.TargetsTurn():
		return TargetsTurn
	}
	return fmt.Sprintf("The searchers' turn: %d searches left.", r.chase.SearchesLeft())
}
