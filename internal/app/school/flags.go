package school

import (
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// maxSameRoute is how many classmates one flag names.
const maxSameRoute = 10

// minTimedMoves is the fewest moves whose speed means something. Anyone can type fewer in one burst.
const minTimedMoves = 10

// Flags point out wins that may not be a student's own work. They change no mark, and only teachers see them.
type Flags struct {
	// SameRoute names some classmates who won by exactly the same moves, which were not the fewest.
	SameRoute []string `json:"same_route,omitempty"`
	// SameProgram names some classmates who have handed in the same text.
	SameProgram []string `json:"same_program,omitempty"`
	// TooFast is true for a win by hand that was faster than a race lets anyone play, from its first move to its last.
	TooFast bool `json:"too_fast,omitzero"`
}

// A route is one way of winning one level.
type route struct{ level, actions string }

// routeTakers lists the players who took each route that is not a shortest one.
type routeTakers map[route][]string

// flaggedWins returns the wins that a mark's flags are about. Looking at no others keeps the cost
// of flags the same however many games there are.
func (m Mark) flaggedWins() []store.Played { return slices.Concat(m.bestGames, m.counted) }

// routesIn collects the routes of the wins that the marks in one column rest on.
func (b MarkBook) routesIn(column int) routeTakers {
	takers := routeTakers{}
	for _, row := range b.Rows {
		for _, win := range row.Cells[column].flaggedWins() {
			taken := route{win.LevelHash, win.Route}
			// One more than a flag names is enough, because it leaves out the student themselves.
			if win.Route != "" && win.Moves > win.Shortest && len(takers[taken]) <= maxSameRoute && !slices.Contains(takers[taken], row.Player) {
				takers[taken] = append(takers[taken], row.Player)
			}
		}
	}
	return takers
}

// flag returns the flags for some of a player's games.
func (takers routeTakers) flag(a store.Assignment, player string, played ...store.Played) (flags Flags) {
	for _, game := range played {
		if game.Status != games.Won {
			continue
		}
		if !a.Bot && game.Moves >= minTimedMoves && (game.Elapsed-game.Wait)*attempt.ActionsPerSecond < time.Duration(game.Moves-1)*time.Second {
			flags.TooFast = true
		}
		for _, other := range takers[route{game.LevelHash, game.Route}] {
			if other != player && len(flags.SameRoute) < maxSameRoute && !slices.Contains(flags.SameRoute, other) {
				flags.SameRoute = append(flags.SameRoute, other)
			}
		}
	}
	return flags
}

// programAuthors lists, by [store.HandIn.TextHash], some of the players who have handed in each text.
type programAuthors map[string][]string

func authorsOf(all []store.HandIn) programAuthors {
	authors := programAuthors{}
	for _, h := range all {
		if known := authors[h.TextHash]; len(known) <= maxSameRoute && !slices.Contains(known, h.Player) {
			authors[h.TextHash] = append(known, h.Player)
		}
	}
	return authors
}

// authorsFor looks at every version that is kept, so that a copy is found even if its source has moved on.
func (s *Service) authorsFor(ctx context.Context, a store.Assignment) (authors programAuthors, err error) {
	if a.Program == 0 {
		return authors, nil
	}
	all, err := s.store.AllHandIns(ctx, a)
	return authorsOf(all), err
}

// besides names the other players who have handed in a text, the earliest first.
func (authors programAuthors) besides(player, textHash string) (others []string) {
	for _, other := range authors[textHash] {
		if other != player && len(others) < maxSameRoute {
			others = append(others, other)
		}
	}
	return others
}
