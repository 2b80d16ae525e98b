package chase

import (
	"math/rand/v2"
	"slices"

	"warren/games"
	"warren/games/manhunt"
)

// A policy chooses a move from nothing but its player's own view.
type policy func(*rand.Rand, games.View) games.Direction

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func follow(r *rand.Rand, v games.View) games.Direction {
	if v.Hint == "" {
		return pick(r, v.Exits)
	}
	return v.Hint
}

// improvise is a searcher who makes a mistake on one search in ten. If the target has
// had a turn since the last hint, half of the time it tries an unsearched cell to one side.
func improvise(r *rand.Rand, v games.View) games.Direction {
	fresh := slices.DeleteFunc(slices.Clone(v.Exits), func(d games.Direction) bool { return slices.Contains(v.Tried, d) })
	switch {
	case r.IntN(10) == 0:
		return pick(r, v.Exits)
	case v.Moves >= 6 && v.Moves%searchesPerRound == 0 && len(fresh) > 0 && r.IntN(2) == 0:
		return pick(r, fresh)
	}
	return follow(r, v)
}

func keepStill(*rand.Rand, games.View) games.Direction { return "" }

func wander(r *rand.Rand, v games.View) games.Direction {
	return best(r, v, func(games.Point, []games.Point) int { return 0 })
}

func flee(r *rand.Rand, v games.View) games.Direction { return best(r, v, gap) }

func lookAhead(r *rand.Rand, v games.View) games.Direction {
	return best(r, v, func(to games.Point, searchers []games.Point) int { return outlook(v.Position, to, searchers, 2) })
}

// best takes the legal move with the highest score, at random among equals.
func best(r *rand.Rand, v games.View, score func(to games.Point, searchers []games.Point) int) games.Direction {
	var searchers []games.Point
	for row := range size.Rows {
		for column := range size.Columns {
			if p := (games.Point{Row: row, Column: column}); v.Board.At(p) == games.Investigator {
				searchers = append(searchers, p)
			}
		}
	}
	byScore, top := map[int][]games.Direction{}, 0
	for _, d := range targetMoves {
		if to := v.Position.Toward(d); size.Contains(to) && !slices.Contains(searchers, to) {
			s := score(to, searchers)
			byScore[s], top = append(byScore[s], d), max(top, s)
		}
	}
	return pick(r, byScore[top])
}

var targetMoves = []games.Direction{"", games.North, games.East, games.South, games.West}

func gap(to games.Point, searchers []games.Point) int {
	least := size.Rows + size.Columns
	for _, s := range searchers {
		least = min(least, distance(s, to))
	}
	return least
}

// outlook scores a move by how many rounds the target survives against searchers who
// follow their hints, and then by the distance that remains. A searcher's first search
// of a round follows a hint to where the target was before it moved.
func outlook(from, to games.Point, searchers []games.Point, rounds int) int {
	after := make([]games.Point, len(searchers))
	for i, s := range searchers {
		first := s.Toward(manhunt.Hint(s, from))
		after[i] = first.Toward(manhunt.Hint(first, to))
		if s == to || first == to || after[i] == to {
			return 0
		}
	}
	if rounds == 1 {
		return 100 + gap(to, after)
	}
	top := 0
	for _, d := range targetMoves {
		if next := to.Toward(d); size.Contains(next) {
			top = max(top, outlook(to, next, after, rounds-1))
		}
	}
	return 100 + top
}

// play runs a chase to its end.
func play(r *rand.Rand, g *Game, team int, searcher, target policy) {
	for g.Status == games.Playing {
		for id := range team {
			for g.MaySearch(id) {
				g.Search(id, searcher(r, g.SearcherView(id)))
			}
		}
		if g.EndSearches(); g.Status == games.Playing {
			g.MoveTarget(target(r, g.TargetView()))
		}
	}
}
