package school

import (
	"context"
	"time"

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
	// Points is the mark in points. It is nil if there is none yet, or the student is excused.
	Points  *float64 `json:"points,omitzero"`
	Excused bool     `json:"excused,omitzero"`

	bestLevels []string // the hashes of the levels that Best was made on
}

// IsSolved reports whether the student has met the terms, on time or late.
func (m Mark) IsSolved() bool { return !m.Solved.IsZero() }

// mark works out a student's mark for an assignment.
func (s *Service) mark(ctx context.Context, a store.Assignment, playerID string) (Mark, error) {
	due, err := s.store.Deadline(ctx, a, playerID)
	if err != nil {
		return Mark{}, err
	}
	played, err := s.readWork(ctx, a, playerID)
	return judge(a, due, played), err
}

// work is as much of a student's games as their mark depends on.
type work struct {
	attempts int
	// best is the win with the fewest moves, if won is true.
	best store.Win
	won  bool
	// counted holds the earliest wins that meet the terms, up to as many as are asked for.
	counted []store.Win
}

// readWork stops as soon as it knows the answer, so a student who has not started costs
// one query, and has no level generated.
func (s *Service) readWork(ctx context.Context, a store.Assignment, playerID string) (w work, err error) {
	if w.attempts, err = s.store.Attempts(ctx, a, playerID, a.Hash); err != nil || w.attempts == 0 {
		return w, err
	}
	onlyLevel := a.Hash
	if a.Own {
		// An assignment that is withdrawn and set again has the same name but new levels.
		// Games on the old ones must not count.
		own, err := s.ownLevel(ctx, a, playerID)
		if err != nil {
			return w, err
		}
		onlyLevel = own.Hash
		if w.attempts, err = s.store.Attempts(ctx, a, playerID, onlyLevel); err != nil || w.attempts == 0 {
			return w, err
		}
	}
	w.best, w.won, err = s.store.BestWin(ctx, a, playerID, onlyLevel)
	if err != nil || !w.won || (a.MaxMoves > 0 && w.best.Moves > a.MaxMoves) {
		return w, err
	}
	w.counted, err = s.store.FirstWins(ctx, a, playerID, onlyLevel, winsNeeded(a))
	return w, err
}

func winsNeeded(a store.Assignment) int { return max(a.Fresh, 1) }

// judge turns a student's work into a mark.
func judge(a store.Assignment, due time.Time, w work) Mark {
	mark := Mark{Due: due, Attempts: w.attempts, Wins: len(w.counted)}
	if a.Fresh > 0 {
		for _, win := range w.counted {
			mark.Best, mark.bestLevels = mark.Best+win.Moves, append(mark.bestLevels, win.LevelHash)
		}
	} else if w.won {
		mark.Best, mark.bestLevels = w.best.Moves, []string{w.best.LevelHash}
	}
	if mark.Wins == winsNeeded(a) {
		mark.Solved = w.counted[mark.Wins-1].Ended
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
