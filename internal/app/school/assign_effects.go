package school

import (
	"context"
	"slices"

	"warren/internal/store"
)

// countEffects fills in what a saved assignment means for the students: [Assigned.Lowered],
// [Assigned.Regrade] and [Assigned.Impossible].
func (s *Service) countEffects(ctx context.Context, a store.Assignment, sharesBefore map[string]float64, assigned *Assigned) error {
	saved, err := s.store.Assignments(ctx, a.ClassID) // the store has chosen the secret
	i := slices.IndexFunc(saved, func(each store.Assignment) bool { return each.Key() == a.Key() })
	if i < 0 {
		return err
	}
	for playerID, before := range sharesBefore {
		share, mark, err := s.earnedShare(ctx, saved[i], playerID)
		if err != nil {
			return err
		}
		if mark.IsWaiting() {
			assigned.Regrade++
		} else if share < before {
			assigned.Lowered++
		}
	}
	if a.Own && a.MaxMoves > 0 {
		return s.countImpossible(ctx, saved[i], assigned)
	}
	return nil
}

// earnedShares returns [Service.earnedShare] for each of the class's students who has earned any, or whose
// hand-in has been graded, by their IDs.
func (s *Service) earnedShares(ctx context.Context, a store.Assignment) (map[string]float64, error) {
	students, err := s.store.Students(ctx, a.ClassID)
	shares := map[string]float64{}
	for _, student := range students {
		share, mark, err := s.earnedShare(ctx, a, student.PlayerID)
		if err != nil {
			return nil, err
		}
		if share > 0 || (mark.Version > 0 && mark.Status != Waiting) {
			shares[student.PlayerID] = share
		}
	}
	return shares, err
}

// earnedShare returns the part of an assignment's points that a student's games have earned, from 0 to 1, and the
// mark that it comes from. The share is 0 if a teacher has set the mark, or their hand-in is waiting to be graded.
func (s *Service) earnedShare(ctx context.Context, a store.Assignment, playerID string) (float64, Mark, error) {
	a.Points = 1000 // enough that the mark's rounding does not matter
	mark, err := s.mark(ctx, a, playerID)
	if err != nil || mark.Points == nil || mark.Overridden {
		return 0, mark, err
	}
	return *mark.Points / a.Points, mark, nil
}

// countImpossible generates each student's own level, to fill in [Assigned.Impossible].
func (s *Service) countImpossible(ctx context.Context, a store.Assignment, assigned *Assigned) error {
	students, err := s.store.Students(ctx, a.ClassID)
	for _, student := range students {
		own, err := s.ownLevel(ctx, a, student.PlayerID)
		if err != nil {
			return err
		}
		if own.Shortest > a.MaxMoves {
			assigned.Impossible, assigned.Students = assigned.Impossible+1, len(students)
		}
	}
	return err
}
