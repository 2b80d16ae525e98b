package school

import (
	"context"
	"slices"
	"time"

	"warren/internal/store"
)

// countingVersion returns the hand-in that a mark rests on: the latest that was on time, or the
// latest of all if none was. The versions are one student's, oldest first, and there is at least one.
func countingVersion(versions []store.HandIn, due time.Time) store.HandIn {
	for _, h := range slices.Backward(versions) {
		if !isLate(h.Time, due) {
			return h
		}
	}
	return versions[len(versions)-1]
}

// countingVersionOf returns a student's [Mark.Version]. It reads nothing for an assignment that takes no program.
func (s *Service) countingVersionOf(ctx context.Context, a store.Assignment, playerID string) (int, error) {
	if a.Program == 0 {
		return 0, nil
	}
	mark, err := s.mark(ctx, a, playerID)
	return mark.Version, err
}

// isGraded reports whether a hand-in has a result on the assignment's present terms.
func isGraded(a store.Assignment, h store.HandIn) bool { return h.Grading.Terms == gradingTerms(a) }

// pointsFor returns what a graded hand-in earns if it counts.
func pointsFor(a store.Assignment, due time.Time, h store.HandIn) float64 {
	return partOfPoints(a, h.Grading.Share*float64(percentEarned(a, due, h.Time)), 100)
}

// judgeProgram turns a student's hand-ins into a mark. While the one that counts is waiting there are no
// points, not even an earlier version's, so that no export holds a mark for the wrong program.
func judgeProgram(a store.Assignment, due time.Time, versions []store.HandIn) Mark {
	mark := judge(a, due, work{})
	if len(versions) == 0 {
		return mark
	}
	h := countingVersion(versions, due)
	mark.Attempts, mark.Version, mark.textHash = len(versions), h.Version, h.TextHash
	if !isGraded(a, h) {
		mark.Status, mark.Points = Waiting, nil
		return mark
	}
	mark.Wins, mark.Points = h.Grading.Won, new(pointsFor(a, due, h))
	switch {
	case mark.Wins < a.Program:
		mark.Status = Tried
	case isLate(h.Time, due):
		mark.Status, mark.Solved = Late, h.Time
	default:
		mark.Status, mark.Solved = Done, h.Time
	}
	return mark
}
