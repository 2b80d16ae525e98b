package school

import (
	"context"
	"slices"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// This file has what a student's assignments ask of a game as it begins, and say of it when it is won.

// Conditions are what a player's assignments impose on a game.
type Conditions struct {
	// Fog is true if the player must not see the whole level: they have it only for work that is done in fog.
	Fog bool
	// CountsAtOnce is true if a bot's game is an attempt from the moment that the level is dealt.
	CountsAtOnce bool
}

// ConditionsFor returns the conditions on the actor's games on a level. Those that anyone may play have none.
func (s *Service) ConditionsFor(ctx context.Context, actor access.Actor, level string) (Conditions, error) {
	if !IsTaskName(level) && !access.IsHeld(level) {
		return Conditions{}, nil
	}
	assigned, err := s.assignedTo(ctx, actor)
	return conditionsOn(level, assigned), err
}

func conditionsOn(level string, assigned []classAssignment) Conditions {
	assigned = slices.DeleteFunc(slices.Clone(assigned), func(a classAssignment) bool { return a.Name != level })
	return Conditions{
		Fog:          len(assigned) > 0 && !slices.ContainsFunc(assigned, func(a classAssignment) bool { return !a.Fog }),
		CountsAtOnce: slices.ContainsFunc(assigned, func(a classAssignment) bool { return a.Task != "" && a.Fresh > 0 }),
	}
}

// HeldLevelsForRooms is like [Service.HeldLevels], but leaves out the levels that the actor may see
// only in fog, since a room's host can turn its fog off.
func (s *Service) HeldLevelsForRooms(ctx context.Context, actor access.Actor) (names []string, err error) {
	assigned, err := s.assignedTo(ctx, actor)
	for _, a := range assigned {
		if access.IsHeld(a.Name) && !conditionsOn(a.Name, assigned).Fog {
			names = append(names, a.Name)
		}
	}
	return names, err
}

// A Shortfall says why a win has not completed one of its player's assignments.
type Shortfall struct {
	ClassName  string
	Assignment Assignment
	// Cause is a clause, such as "a win counts only in 40 moves or fewer".
	Cause string
}

// Shortfalls lists the actor's unsolved assignments on a level that they have just won, whose terms that win does not meet.
func (s *Service) Shortfalls(ctx context.Context, actor access.Actor, game attempt.Record) ([]Shortfall, error) {
	if game.Status != games.Won || game.Unranked || game.AsGuest {
		return nil, nil
	}
	assigned, err := s.assignedTo(ctx, actor)
	var shortfalls []Shortfall
	for _, a := range assigned {
		cause := causeOfShortfall(a.Assignment, game)
		if a.Name != game.Entry.Name || cause == "" {
			continue
		}
		mark, err := s.mark(ctx, a.Assignment, actor.ID)
		if err != nil {
			return nil, err
		}
		if !mark.IsSolved() && !mark.Excused {
			shortfalls = append(shortfalls, Shortfall{a.className, assignmentOf(a.Assignment), cause})
		}
	}
	return shortfalls, err
}

// causeOfShortfall says why a win is no attempt at an assignment or misses its terms, or returns "" if it counts.
func causeOfShortfall(a store.Assignment, win attempt.Record) string {
	switch {
	case a.Bot && !win.Bot:
		return "only a bot's games count"
	case !a.Bot && win.Bot:
		return "a bot's games do not count"
	case win.Started.Before(a.Opens):
		return "this game began before it opened"
	}
	return unmetTerm(a, store.Played{Fog: win.Fog, Moves: win.Moves, Shortest: win.Entry.Shortest})
}
