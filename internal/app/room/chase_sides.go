package room

import (
	"cmp"
	"slices"

	"warren/games"
)

// pickTarget notes whom the host wants as the target of the next chase. If a name means both a
// person and their bot, it picks the person.
func (r *room) pickTarget(name string) Reply {
	seats, _ := r.seatsCalled(name)
	var picked *seat
	for _, s := range seats {
		if !s.Watcher && (picked == nil || picked.Bot) {
			picked = s
		}
	}
	switch {
	case r.settings.Together:
		return refuse("A team has no target. For a chase, type host chase.")
	case picked == nil:
		return refuse("No player of that name is in the room.")
	}
	r.nextTarget = picked.Seat
	r.announce(picked.label() + " will be the target of the next chase.")
	return Reply{}
}

// takeTarget returns the target for a round: the host's pick if they are among the players, and
// otherwise whoever has waited longest for that side. Everyone therefore has a turn, however
// players come and go, and whatever races are run in between.
func (r *room) takeTarget(players []*seat, round int) *seat {
	target := slices.MinFunc(players, func(a, b *seat) int { return a.lastAsTarget - b.lastAsTarget })
	if picked := r.byNumber[r.nextTarget]; slices.Contains(players, picked) {
		target = picked
	}
	target.lastAsTarget, r.nextTarget = round, 0
	return target
}

// A ChaseTurn is what a person in a chase reads from the rest of their screen, for a bot. A person
// has it from the snapshot, but that may be a tick older than the view that a bot must answer.
type ChaseTurn struct {
	IsTarget bool
	// ToMove is true while the round is waiting for this player.
	ToMove bool
	// Searchers holds the cells on which other players search, row by row.
	Searchers []games.Point
	// SearchesLeft is this searcher's own, or for the target, each searcher's.
	SearchesLeft, SecondsLeft int
	// Over is true once the round has finished.
	Over bool
}

// A ChaseEnding says how a chase ended for a bot. The seat keeps it, because the host may begin
// the next round before the bot has looked.
type ChaseEnding struct {
	Round  int
	Status games.Status
	Result string
}

// noteEndings gives each bot the ending of the round that has just finished.
func (m *chaseMode) noteEndings() {
	for _, s := range m.room.seats {
		if s.Bot {
			s.chaseEnding = ChaseEnding{Round: m.room.number, Status: m.viewOf(s).Status, Result: m.room.result.Text}
		}
	}
}

func (m *chaseMode) turnOf(s *seat, view games.View) *ChaseTurn {
	r := m.room
	turn := &ChaseTurn{
		IsTarget: s == m.target, Searchers: m.searchersSeenBy(s, view), SearchesLeft: m.game.SearchesLeft(),
		Over: r.phase == Finished,
	}
	if !m.game.TargetsTurn() {
		turn.SearchesLeft -= m.movesThisTurn(s)
	}
	if r.phase == Racing {
		turn.ToMove = (turn.IsTarget && m.game.TargetsTurn()) || (!turn.IsTarget && m.game.MaySearch(s.Seat))
		turn.SecondsLeft = max(m.secondsLeft(), 0)
	}
	return turn
}

// searchersSeenBy returns the cells on which a player's screen would show other searchers. The
// target's own board has them, even those who have left, since they still stand in the way.
func (m *chaseMode) searchersSeenBy(s *seat, view games.View) (cells []games.Point) {
	if s == m.target {
		for row, text := range games.Rows(view.Board) {
			for column, cell := range text {
				if games.Cell(cell) == games.Investigator {
					cells = append(cells, games.Point{Row: row, Column: column})
				}
			}
		}
		return cells
	}
	for _, other := range m.room.seats {
		if other != s && other != m.target && !other.Watcher && !other.left {
			cells = append(cells, m.game.SearcherAt(other.Seat))
		}
	}
	slices.SortFunc(cells, func(a, b games.Point) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	return slices.Compact(cells)
}
