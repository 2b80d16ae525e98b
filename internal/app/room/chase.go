package room

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/chase"
	"warren/internal/text/safe"
)

// chaseKind is the game that a chase looks like.
const chaseKind = games.Manhunt

// A side that does not move in time loses its turn, so that it cannot stall the other.
const (
	searchTime = 10 * time.Second
	fleeTime   = 5 * time.Second
)

// botMoveTime is the least time that each of a bot's moves takes. Without it, a chase between bots
// would be over before anyone could follow it on the projector.
const botMoveTime = 400 * time.Millisecond

// TargetsTurn is the value of [Snapshot.Turn] while the searchers wait for the target.
const TargetsTurn = "The target's turn."

// chaseMode makes one player the target and the others searchers. Package chase
// has the rules; this type ties them to seats and to the room's clock.
type chaseMode struct {
	room   *room
	game   *chase.Game // nil until the round starts
	target *seat
	// turnBegan is the time on the room's clock when the current turn began.
	turnBegan time.Duration
}

func (m *chaseMode) start(players []*seat, round int) (string, safe.Error) {
	if len(players) < 2 {
		return "", "A chase needs two players."
	}
	m.target = m.room.takeTarget(players, round)
	m.game = chase.New(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), len(players)-1)
	return m.target.label() + " is the target.", ""
}

func (m *chaseMode) add(s *seat) {
	if s != m.target {
		m.game.Add(s.Seat)
	}
}

// remove does nothing, because a searcher who leaves stays on the map.
func (m *chaseMode) remove(*seat) {}

func (m *chaseMode) handOver(*seat) {}

func (m *chaseMode) act(s *seat, action games.Action) Reply {
	if wait := m.turnBegan + time.Duration(m.movesThisTurn(s)+1)*botMoveTime - m.room.clock(); s.Bot && wait > 0 {
		return Reply{Wait: wait}
	}
	var outcome games.Outcome
	switch isStay := action == (games.Action{}); {
	case !action.IsMove() && !isStay:
		outcome = games.Outcome{Event: games.Invalid, Message: "In a chase you can only move."}
	case s == m.target && m.game.TargetsTurn():
		if outcome = m.game.MoveTarget(action.Direction); !outcome.Refused() {
			m.turnBegan = m.room.clock()
		}
	case s != m.target && m.game.MaySearch(s.Seat):
		outcome = m.game.Search(s.Seat, action.Direction)
	default:
		return Reply{Wait: tickEvery}
	}
	// A find ends the round at once, without waiting for the next tick.
	m.room.finishIfOver()
	return Reply{Outcome: outcome, Own: m.room.own(s)}
}

// movesThisTurn returns how many searches a player has made since the target last moved.
func (m *chaseMode) movesThisTurn(s *seat) int {
	if s == m.target {
		return 0
	}
	return m.game.SearchesThisRound(s.Seat)
}

func (m *chaseMode) hasPlayed(s *seat) bool {
	return m.game != nil && (s == m.target || m.viewOf(s).Moves > 0)
}

func (m *chaseMode) viewOf(s *seat) games.View {
	if s == m.target {
		return m.game.TargetView()
	}
	return m.game.SearcherView(s.Seat)
}

func (m *chaseMode) view(s *seat, own *Own) {
	if m.game == nil {
		return
	}
	own.Chase = new(m.viewOf(s))
	if s.Bot {
		own.ChaseTurn = m.turnOf(s, *own.Chase)
	}
}

func (m *chaseMode) standing(s *seat, standing *Standing) {
	if m.game == nil {
		return
	}
	view := m.viewOf(s)
	standing.Target, standing.Status, standing.Moves = s == m.target, view.Status, view.Moves
	switch {
	case standing.Target:
		standing.Moves = 0 // the searchers must not learn whether the target moved or stayed
	case view.Status == games.Won && m.game.Finder != s.Seat:
		standing.Status = games.Playing // only the finder is ranked
	}
	if standing.Status == games.Won {
		standing.Time = m.room.clock()
	}
}

// show says whose turn it is, and where the searchers are. Watchers see the target too if the
// host has turned Reveal on.
func (m *chaseMode) show(snapshot *Snapshot) *Snapshot {
	if snapshot.Phase != Racing {
		return snapshot
	}
	snapshot.Turn, snapshot.TurnLeft = TargetsTurn, m.secondsLeft()
	if !m.game.TargetsTurn() {
		snapshot.Turn = fmt.Sprintf("The searchers' turn: %d searches left.", m.game.SearchesLeft())
	}
	crowds := func(withTarget bool) map[games.Point][]int {
		return m.room.crowds(snapshot.Players, func(s *seat) (games.Point, bool) {
			return m.viewOf(s).Position, withTarget || s != m.target
		})
	}
	snapshot.Crowds = crowds(false)
	if !m.room.settings.Reveal {
		return snapshot
	}
	revealed := *snapshot
	revealed.Crowds = crowds(true)
	return &revealed
}

// secondsLeft returns how long the current turn may still last, rounded up.
func (m *chaseMode) secondsLeft() int {
	allowed := searchTime
	if m.game.TargetsTurn() {
		allowed = fleeTime
	}
	return int(math.Ceil((m.turnBegan + allowed - m.room.clock()).Seconds()))
}

// tick passes the turn when its side has finished or has run out of time.
func (m *chaseMode) tick() {
	switch timeIsUp := m.secondsLeft() <= 0; {
	case m.sideIsCutOff():
		m.turnBegan = m.room.clock()
		return
	case m.game.TargetsTurn() && (timeIsUp || m.target.left || m.target.resigned):
		m.game.MoveTarget("")
	case !m.game.TargetsTurn() && (timeIsUp || m.searchersAreDone()):
		m.game.EndSearches()
	default:
		m.room.changed = m.room.changed || m.secondsLeft() != m.room.Snapshot(false).TurnLeft
		return
	}
	m.turnBegan, m.room.changed = m.room.clock(), true
}

// sideIsCutOff reports whether the side whose turn it is has nobody to play it, because the
// server interrupted them. The turn then waits.
func (m *chaseMode) sideIsCutOff() bool {
	cutOff := false
	for _, s := range m.room.seats {
		if s.Watcher || s.left || s.resigned || (s == m.target) != m.game.TargetsTurn() {
			continue
		}
		if s.connected() {
			return false
		}
		cutOff = cutOff || s.interrupted
	}
	return cutOff
}

// searchersAreDone reports whether someone has used all of this turn's searches,
// and nobody who is connected has any left.
func (m *chaseMode) searchersAreDone() bool {
	isSearcher := func(s *seat) bool { return !s.Watcher && s != m.target }
	done := func(s *seat) bool { return isSearcher(s) && (s.resigned || !m.game.MaySearch(s.Seat)) }
	searching := func(s *seat) bool { return isSearcher(s) && s.connected() && !done(s) }
	return !slices.ContainsFunc(m.room.seats, searching) && slices.ContainsFunc(m.room.seats, done)
}

func (m *chaseMode) result() (Result, bool) {
	switch m.game.Status {
	case games.Won:
		finder := m.room.seatOrStandIn(m.game.Finder, "A searcher")
		return Result{fmt.Sprintf("%s found %s. The searchers win!", finder.label(), m.target.label()), Searchers}, true
	case games.Lost:
		return Result{m.target.label() + " got away. The target wins!", Target}, true
	}
	return Result{}, false
}

func (m *chaseMode) save(saved *savedRoom) {
	if m.game != nil {
		saved.Chase = &savedChase{Game: m.game.Save(), Target: m.target.Seat, TurnBegan: m.turnBegan}
	}
}

func (m *chaseMode) restore(saved savedRoom) (err error) {
	if saved.Chase == nil {
		return errors.New("its chase is missing")
	}
	m.target, m.turnBegan = m.room.seatOrStandIn(saved.Chase.Target, "The target"), saved.Chase.TurnBegan
	m.game, err = chase.Restore(saved.Chase.Game)
	return err
}
