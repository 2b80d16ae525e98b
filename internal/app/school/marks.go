package school

import (
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// Status is how a student stands with an assignment.
type Status string

// The statuses, as exported.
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
	// Wins are those within the terms, up to as many as are asked for.
	Wins int `json:"wins"`
	// Best is the fewest moves of any win. For fresh levels it is the total of Wins.
	Best int `json:"best,omitempty"`
	// Solved is when the terms were first met.
	Solved time.Time `json:"solved,omitzero"`
	// Due includes any extension.
	Due time.Time `json:"due,omitzero"`

	bestOn []string // the hashes of the levels that Best was made on
}

// Open reports whether there is still work to do.
func (m Mark) Open() bool { return m.Solved.IsZero() }

// A Marker marks from stored games. It belongs to one goroutine, and to one
// command, since it remembers the levels that it has solved.
type Marker struct {
	Store  *store.Store
	Levels Finder

	shortest map[string]int // by hash
}

// Mark gives a student's result.
func (m *Marker) Mark(ctx context.Context, a store.Assignment, playerID string) (Mark, error) {
	due, err := m.Store.Deadline(ctx, a, playerID)
	if err != nil {
		return Mark{}, err
	}
	tries, err := m.Store.Tries(ctx, a, playerID)
	if err != nil {
		return Mark{}, err
	}
	if a.Own && len(tries) > 0 {
		// A game begun under one name can be finished under another.
		own, err := Deal(m.Levels, a, playerID)
		if err != nil {
			return Mark{}, err
		}
		tries = slices.DeleteFunc(tries, func(try store.Try) bool { return try.LevelHash != own.Hash })
	}
	return judge(a, due, tries), nil
}

func judge(a store.Assignment, due time.Time, tries []store.Try) Mark {
	mark, needed := Mark{Due: due}, max(a.Fresh, 1)
	for _, try := range tries {
		if a.Fresh > 0 && try.Mode != attempt.Solo { // a room plays its host's level
			continue
		}
		mark.Attempts++
		if try.Status != games.Won {
			continue
		}
		if a.Fresh == 0 && (mark.bestOn == nil || try.Moves < mark.Best) {
			mark.Best, mark.bestOn = try.Moves, []string{try.LevelHash}
		}
		if mark.Wins == needed || (a.MaxMoves > 0 && try.Moves > a.MaxMoves) {
			continue
		}
		if a.Fresh > 0 {
			mark.Best, mark.bestOn = mark.Best+try.Moves, append(mark.bestOn, try.LevelHash)
		}
		if mark.Wins++; mark.Wins == needed {
			mark.Solved = try.Ended
		}
	}
	switch {
	case mark.Attempts == 0:
		mark.Status = NotStarted
	case mark.Open():
		mark.Status = Tried
	case !due.IsZero() && mark.Solved.After(due):
		mark.Status = Late
	default:
		mark.Status = Done
	}
	return mark
}

// Shortest is the figure to set beside a mark's Best: that of the levels as they
// were when won. With no win it is that of the level to be played, or 0 if there
// is no one such level.
func (m *Marker) Shortest(ctx context.Context, a store.Assignment, playerID string, mark Mark) (int, error) {
	switch {
	case mark.bestOn != nil:
		return m.totalShortest(ctx, mark.bestOn)
	case a.Fresh > 0:
		return 0, nil
	case a.Own:
		own, err := Deal(m.Levels, a, playerID)
		return own.Shortest, err
	}
	entry, _ := Current(m.Levels, a)
	return entry.Shortest, nil
}

func (m *Marker) totalShortest(ctx context.Context, hashes []string) (int, error) {
	if m.shortest == nil {
		m.shortest = map[string]int{}
	}
	total := 0
	for _, hash := range hashes {
		if _, known := m.shortest[hash]; !known {
			entry, err := m.Store.Level(ctx, hash)
			if err != nil {
				return 0, err
			}
			m.shortest[hash] = entry.Shortest
		}
		total += m.shortest[hash]
	}
	return total, nil
}
