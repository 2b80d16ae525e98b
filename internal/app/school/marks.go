package school

import (
	"context"
	"math"
	"strconv"
	"time"

	"warren/internal/store"
)

// Status says how far a student has got with an assignment.
type Status string

// The statuses. Scripts read these words in exported marks.
const (
	NotStarted Status = "not started"
	Tried      Status = "tried"
	Waiting    Status = "waiting" // the hand-in that counts has not been graded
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
	// Due includes any extension. Extended is true if there is one.
	Due      time.Time `json:"due,omitzero"`
	Extended bool      `json:"extended,omitzero"`
	// Points is the mark in points. It is nil if there is none yet, or the student is excused.
	Points *float64 `json:"points,omitzero"`
	// OutOf is the assignment's points.
	OutOf   float64 `json:"out_of"`
	Excused bool    `json:"excused,omitzero"`
	// Overridden is true if a teacher gave the Points.
	Overridden bool   `json:"overridden,omitzero"`
	Comment    string `json:"comment,omitempty"`
	// Version is that of the hand-in that counts, if there is one. For a program, Attempts counts
	// the versions that are kept, and Wins the hidden levels that this one won.
	Version int `json:"version,omitempty"`

	textHash  string         // of the hand-in that counts
	bestGames []store.Played // the wins that Best was made in
	counted   []store.Played // the wins that earn the computed points
}

// IsSolved reports whether the student has met the terms, on time or late.
func (m Mark) IsSolved() bool { return !m.Solved.IsZero() }

// IsWaiting reports whether the mark cannot be known until a hand-in has been graded.
func (m Mark) IsWaiting() bool { return m.Status == Waiting && !m.Excused && !m.Overridden }

// Score describes the mark in points, as in "7.5 of 10" or "excused". It is empty if there is none yet.
func (m Mark) Score() string {
	switch {
	case m.Excused:
		return "excused"
	case m.Points == nil:
		return ""
	}
	return FormatPoints(*m.Points) + " of " + FormatPoints(m.OutOf)
}

// FormatPoints formats a number of points with no more digits than it needs.
func FormatPoints(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// mark works out a student's mark for an assignment.
func (s *Service) mark(ctx context.Context, a store.Assignment, playerID string) (Mark, error) {
	basis, err := s.store.MarkBasis(ctx, a, playerID)
	if err != nil {
		return Mark{}, err
	}
	return s.markFrom(ctx, a, playerID, basis)
}

// markFrom is like mark, given its basis. Unless the assignment takes a program, a student who
// has not started costs no query. They have no level generated.
func (s *Service) markFrom(ctx context.Context, a store.Assignment, playerID string, basis store.MarkBasis) (_ Mark, err error) {
	due := dueWith(a, basis.Extension)
	if a.Program > 0 {
		versions, err := s.store.HandIns(ctx, a, playerID)
		return judgeProgram(a, due, versions).with(basis.Override), err
	}
	var played work
	switch {
	case basis.Attempts == 0:
	case a.Task == "":
		played, err = s.readUnnamedWork(ctx, a, playerID, basis.Attempts)
	default:
		played, err = s.readNamedWork(ctx, a, playerID, basis.Attempts, due)
	}
	return judge(a, due, played).with(basis.Override), err
}

// dueWith returns the due date of a student who has an extension, which may be zero.
func dueWith(a store.Assignment, extension time.Time) time.Time {
	if !a.Due.IsZero() && extension.After(a.Due) {
		return extension
	}
	return a.Due
}

// work is as much of a student's games as their mark depends on.
type work struct {
	attempts int
	// best holds the win with the fewest moves, if there is one.
	best []store.Played
	// counted holds the wins that earn the points: up to as many as are asked for, all of which meet the terms.
	counted []store.Played
	// solved is when the terms were first met, or is zero.
	solved time.Time
}

func winsNeeded(a store.Assignment) int { return max(a.Fresh, 1) }

func isLate(ended, due time.Time) bool { return !due.IsZero() && ended.After(due) }

// percentEarned returns how much of its share of the points a win that meets the terms earns, or a hand-in.
func percentEarned(a store.Assignment, due, ended time.Time) int {
	if isLate(ended, due) {
		return a.Late
	}
	return 100
}

// judge turns a student's work into a mark.
func judge(a store.Assignment, due time.Time, w work) Mark {
	mark := Mark{
		Due: due, Extended: due.After(a.Due), OutOf: a.Points, Attempts: w.attempts, Wins: len(w.counted), Solved: w.solved,
		bestGames: w.best, counted: w.counted,
	}
	if a.Fresh > 0 {
		mark.bestGames = w.counted
	}
	for _, win := range mark.bestGames {
		mark.Best += win.Moves
	}
	switch {
	case mark.Attempts == 0:
		mark.Status = NotStarted
	case !mark.IsSolved():
		mark.Status = Tried
	case isLate(mark.Solved, due):
		mark.Status = Late
	default:
		mark.Status = Done
	}
	if mark.Attempts > 0 || isLate(time.Now(), due) {
		percent := 0
		for _, win := range w.counted {
			percent += percentEarned(a, due, win.Ended)
		}
		mark.Points = new(partOfPoints(a, float64(percent), float64(100*winsNeeded(a))))
	}
	return mark
}

// partOfPoints returns a fraction of an assignment's points. It works in hundredths of a point,
// where a half is exact and so always rounds up.
func partOfPoints(a store.Assignment, part, whole float64) float64 {
	return math.Round(math.Round(a.Points*100)*part/whole) / 100
}

// with applies what a teacher has said about a mark.
func (m Mark) with(override store.Override) Mark {
	m.Comment, m.Excused, m.Overridden = override.Comment, override.Excused, override.Points != nil
	if m.Excused || m.Overridden {
		m.Points = override.Points
	}
	return m
}
