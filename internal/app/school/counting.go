package school

import (
	"cmp"
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/store"
)

// This file decides which of a student's games earn their mark. An unnamed assignment counts the
// first wins, whenever they were played. A named one counts the best run of games since it opened.

// readUnnamedWork reads only the few wins that the mark depends on.
func (s *Service) readUnnamedWork(ctx context.Context, a store.Assignment, playerID string, attempts int) (w work, err error) {
	levels := []string{a.Hash}
	if a.Own {
		if levels, err = s.ownHashes(ctx, a, playerID); err != nil {
			return w, err
		}
	}
	for _, level := range levels {
		if a.Own {
			if attempts, err = s.store.Attempts(ctx, a, playerID, level); err != nil {
				return w, err
			}
		}
		w.attempts += attempts
		wins, err := s.store.BestAndFirstWins(ctx, a, playerID, level, winsNeeded(a))
		if err != nil {
			return w, err
		}
		for _, win := range wins {
			w.noteWin(win)
			if meetsTerms(a, win) {
				w.counted = append(w.counted, win)
			}
		}
	}
	slices.SortStableFunc(w.counted, func(a, b store.Played) int { return a.Ended.Compare(b.Ended) })
	if needed := winsNeeded(a); len(w.counted) >= needed {
		w.counted, w.solved = w.counted[:needed], w.counted[needed-1].Ended
	}
	return w, nil
}

// noteWin keeps a win as the best, if it is.
func (w *work) noteWin(win store.Played) {
	if w.best == nil || win.Moves < w.best[0].Moves {
		w.best = []store.Played{win}
	}
}

const (
	// longWork is how many games a student must have for their work to be worth caching.
	longWork    = 200
	maxLongWork = 2000
)

// A workVersion holds all that a student's work on a named assignment depends on. Only a new
// attempt or a new win can change it. The minute is for a win that was saved out of order.
type workVersion struct {
	assignment            store.Assignment
	within                int
	playerID, latestWinID string
	attempts              int
	due, minute           int64
}

// readNamedWork reads each game since the assignment opened. If there may be many, it does so only
// when they have changed, so that asking for a mark again and again costs little.
func (s *Service) readNamedWork(ctx context.Context, a store.Assignment, playerID string, attempts int, due time.Time) (w work, err error) {
	version := workVersion{a, valueOr(a.Within, -1), playerID, "", attempts, due.UnixMilli(), time.Now().Unix() / 60}
	version.assignment.Within = nil // a pointer would make each version differ
	if attempts >= longWork {
		if version.latestWinID, err = s.store.LatestWinID(ctx, a, playerID); err != nil {
			return w, err
		}
		if cached, found := s.longWork.Get(version); found {
			return cached, nil
		}
	}
	played, err := s.readAttempts(ctx, a, playerID)
	if err != nil {
		return w, err
	}
	w = bestRun(a, due, played)
	if attempts >= longWork {
		s.longWork.Add(version, w)
	}
	return w, nil
}

// readAttempts returns all of a student's attempts at an assignment, in the order that they began.
func (s *Service) readAttempts(ctx context.Context, a store.Assignment, playerID string) ([]store.Played, error) {
	played, err := s.store.GamesSinceOpening(ctx, a, playerID)
	if err != nil || len(played) == 0 {
		return nil, err
	}
	if a.Own { // someone else may have begun a game, on their own level, before this student logged in
		own, err := s.ownHashes(ctx, a, playerID)
		if err != nil {
			return nil, err
		}
		played = slices.DeleteFunc(played, func(game store.Played) bool { return !slices.Contains(own, game.LevelHash) })
	}
	cache := shortestCache{}
	for i := 0; i < len(played) && err == nil && a.Within != nil; i++ {
		played[i].Shortest, err = cache.of(ctx, s.store, played[i])
	}
	return played, err
}

// A runScore sums up the wins that count in a run of attempts.
type runScore struct {
	percent, wins int
	// wasted is how many moves they took beyond the shortest.
	wasted int
}

func (r runScore) beats(other runScore) bool {
	return cmp.Or(r.percent-other.percent, r.wins-other.wins, other.wasted-r.wasted) > 0
}

// bestRun slides a window over a student's attempts, as wide as the number of wins that is asked
// for, and counts the one that earns the most. Without Fresh, that is simply the first win that counts.
func bestRun(a store.Assignment, due time.Time, played []store.Played) work {
	w, width := work{attempts: len(played)}, winsNeeded(a)
	var (
		score, bestScore runScore
		best             []store.Played
	)
	add := func(game store.Played, sign int) {
		if meetsTerms(a, game) {
			score.percent += sign * percentEarned(a, due, game.Ended)
			score.wins += sign
			if a.Fresh > 0 {
				score.wasted += sign * (game.Moves - game.Shortest)
			}
		}
	}
	for i, game := range played {
		if game.Status == games.Won {
			w.noteWin(game)
		}
		add(game, 1)
		if i >= width {
			add(played[i-width], -1)
		}
		run := played[max(0, i+1-width) : i+1]
		if score.beats(bestScore) {
			best, bestScore = run, score
		}
		if score.wins == width {
			ended := slices.MaxFunc(run, func(a, b store.Played) int { return a.Ended.Compare(b.Ended) }).Ended
			if w.solved.IsZero() || ended.Before(w.solved) {
				w.solved = ended
			}
		}
	}
	w.counted = slices.DeleteFunc(slices.Clone(best), func(game store.Played) bool { return !meetsTerms(a, game) })
	return w
}
