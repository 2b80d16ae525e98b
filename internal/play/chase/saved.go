package chase

import (
	"errors"

	"warren/games"
)

// Saved is a copy of a [Game] that can be stored as JSON. Its field names are part of a stored format.
type Saved struct {
	Start, Target games.Point
	Searchers     []SavedSearcher
	Limit, Round  int
	TargetsTurn   bool
	TargetMoves   int
	Finder        int
	Status        games.Status
}

// A SavedSearcher is one searcher of a [Saved] game.
type SavedSearcher struct {
	ID                  int
	At                  games.Point
	Searched            []games.Point
	Hint                games.Direction
	Searches, ThisRound int
}

// Save returns a copy of the game.
func (g *Game) Save() Saved {
	saved := Saved{
		Start: g.start, Target: g.target, Limit: g.limit, Round: g.round,
		TargetsTurn: g.targetsTurn, TargetMoves: g.targetMoves, Finder: g.Finder, Status: g.Status,
	}
	for id, s := range g.searchers {
		copied := SavedSearcher{ID: id, At: s.at, Hint: s.hint, Searches: s.searches, ThisRound: s.thisRound}
		for i, cell := range s.searched {
			if cell == games.Searched {
				copied.Searched = append(copied.Searched, pointAt(i))
			}
		}
		saved.Searchers = append(saved.Searchers, copied)
	}
	return saved
}

// Restore returns the game that was saved.
func Restore(saved Saved) (*Game, error) {
	g := &Game{
		start: saved.Start, target: saved.Target, searchers: map[int]*searcher{}, limit: saved.Limit, round: saved.Round,
		targetsTurn: saved.TargetsTurn, targetMoves: saved.TargetMoves, Finder: saved.Finder, Status: saved.Status,
	}
	onMap := size.Contains(g.start) && size.Contains(g.target)
	for _, each := range saved.Searchers {
		s := &searcher{at: each.At, hint: each.Hint, searches: each.Searches, thisRound: each.ThisRound}
		onMap = onMap && size.Contains(s.at)
		for _, p := range each.Searched {
			if onMap = onMap && size.Contains(p); onMap {
				s.searched[size.Index(p)] = games.Searched
			}
		}
		g.searchers[each.ID] = s
	}
	if !onMap {
		return nil, errors.New("the chase has a position that is off the map")
	}
	return g, nil
}
