package school

import (
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// Status says how far a student has got with an assignment.
type Status string

// The statuses. Scripts read these words in exported marks.
const (
	NotStarted Status = "not started"
	Tried      Status = "tried"
	Late       Status = "late"
	Done       Status = "done"
)

// A Mark is one student's result for one assignment.
type Mark struct {
	Status   Status `json:"status"`
	Attempts int    `json:"attempts"`
	// Wins counts the wins that meet the terms, up to the number that the assignment asks for.
	Wins int `json:"wins"`
	// Best is the fewest moves in any win. With Fresh, it is the total moves of the counted wins.
	Best int `json:"best,omitempty"`
	// Solved is when the terms were first met.
	Solved time.Time `json:"solved,omitzero"`
	// Due includes any extension.
	Due time.Time `json:"due,omitzero"`

	bestLevels []string // the hashes of the levels that Best was made on
}

// IsSolved reports whether the student has met the terms, on time or late.
func (m Mark) IsSolved() bool { return !m.Solved.IsZero() }

// mark works out a student's mark for an assignment, from their stored games.
func (s *Service) mark(ctx context.Context, a store.Assignment, playerID string) (Mark, error) {
	due, err := s.store.Deadline(ctx, a, playerID)
	if err != nil {
		return Mark{}, err
	}
	tries, err := s.store.AssignmentGames(ctx, a, playerID)
	if err != nil {
		return Mark{}, err
	}
	if a.Own && len(tries) > 0 {
		// A student can start their own level, log in as someone else and finish it.
		// That game has the right name but the wrong level, and must not count.
		own, err := s.generateLevel(a, playerID)
		if err != nil {
			return Mark{}, err
		}
		tries = slices.DeleteFunc(tries, func(try store.GameSummary) bool { return try.LevelHash != own.Hash })
	}
	return judge(a, due, tries), nil
}

// judge turns a student's games, oldest first, into a mark.
func judge(a store.Assignment, due time.Time, tries []store.GameSummary) Mark {
	mark, needed := Mark{Due: due}, max(a.Fresh, 1)
	for _, try := range tries {
		if a.Fresh > 0 && try.Mode != attempt.Solo { // in a room, the host chose the level
			continue
		}
		mark.Attempts++
		if try.Status != games.Won {
			continue
		}
		if a.Fresh == 0 && (mark.bestLevels == nil || try.Moves < mark.Best) {
			mark.Best, mark.bestLevels = try.Moves, []string{try.LevelHash}
		}
		if mark.Wins == needed || (a.MaxMoves > 0 && try.Moves > a.MaxMoves) {
			continue
		}
		if a.Fresh > 0 {
			mark.Best, mark.bestLevels = mark.Best+try.Moves, append(mark.bestLevels, try.LevelHash)
		}
		mark.Wins++
		if mark.Wins == needed {
			mark.Solved = try.Ended
		}
	}
	switch {
	case mark.Attempts == 0:
		mark.Status = NotStarted
	case !mark.IsSolved():
		mark.Status = Tried
	case !due.IsZero() && mark.Solved.After(due):
		mark.Status = Late
	default:
		mark.Status = Done
	}
	return mark
}
