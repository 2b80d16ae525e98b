package school

import (
	"cmp"
	"context"
	"crypto/subtle"
	"fmt"
	"strings"

	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// A Result is what a graded hand-in did. Its outputs are text that a student's program chose.
type Result struct {
	BuildOutput string       `json:"build_output"`
	Practice    []GradedGame `json:"practice"`
	// Outcomes counts the hidden levels by their [GradedGame.Outcome]. It does not say which level had which.
	Outcomes map[string]int `json:"outcomes"`
	// Hidden is empty for a student until the work is due for everyone.
	Hidden []GradedGame `json:"hidden,omitempty"`
}

// A GradedGame is one run of a hand-in on one level.
type GradedGame struct {
	Level string `json:"level"`
	// Outcome is "won", "lost" or a [grading.Failure].
	Outcome string `json:"outcome"`
	Moves   int    `json:"moves"`
	Par     int    `json:"par"`
	// Score is from 0 to 1.
	Score   float64 `json:"score"`
	Seconds float64 `json:"seconds"`
	// Replay is the ID of its replay. A teacher's has a key for a hidden level, with which anyone may watch.
	Replay  string `json:"replay"`
	Problem string `json:"problem,omitempty"`
	Output  string `json:"output,omitempty"`
}

// A sight is how much someone may see of the games on hidden levels.
type sight int

const (
	kindsOnly sight = iota
	everything
	everythingWithKeys
)

// addResult fills in a hand-in's Result, if it has been graded.
func (s *Service) addResult(ctx context.Context, a store.Assignment, h *HandIn, sight sight) error {
	if h.Points == nil {
		return nil
	}
	details, err := s.store.GradingDetails(ctx, h.ID)
	h.Result = &Result{BuildOutput: details.BuildOutput, Practice: []GradedGame{}, Outcomes: map[string]int{}}
	for _, g := range details.Games {
		game := GradedGame{
			Level: g.Entry.Name, Outcome: cmp.Or(string(g.Failure), string(g.Status)), Moves: g.Moves, Par: g.Par, Score: g.Score,
			Seconds: g.Elapsed.Seconds(), Replay: g.ID, Problem: g.Problem, Output: g.Output,
		}
		if !g.Hidden {
			h.Result.Practice = append(h.Result.Practice, game)
			continue
		}
		h.Result.Outcomes[game.Outcome]++
		if sight == everythingWithKeys {
			game.Replay += "-" + replayKey(a, g.ID)
		}
		if sight != kindsOnly {
			h.Result.Hidden = append(h.Result.Hidden, game)
		}
	}
	return err
}

// replayKey opens the replay of a game on a hidden level. It lets a teacher watch on the web, where nobody is logged in.
func replayKey(a store.Assignment, gameID string) string {
	return fmt.Sprintf("%016x", secretNumber(a, "replay "+gameID))
}

// ErrHiddenReplay refuses the replay of a game on a hidden level.
const ErrHiddenReplay = safe.Error("That game was on a hidden level, so its replay is private until the work is due for everyone.")

// A GradedReplay is a graded game, ready to be played again.
type GradedReplay struct {
	attempt.Record
	PlayerName string
}

// GradedReplay returns the graded game that has an ID, or [store.ErrNotFound]. One on a hidden level is for its class's
// teachers until the work is due for everyone, and for whoever has its key. They are not told its seed.
func (s *Service) GradedReplay(ctx context.Context, actor access.Actor, replayID string) (GradedReplay, error) {
	id, key, _ := strings.Cut(replayID, "-")
	game, handInID, err := s.store.GradedGame(ctx, id)
	if err != nil {
		return GradedReplay{}, err
	}
	h, a, err := s.handInWithAssignment(ctx, handInID)
	if err != nil {
		return GradedReplay{}, err
	}
	if game.Hidden && !actor.ReachesClass(h.ClassID) {
		switch shown, err := s.areLevelsShown(ctx, a); {
		case err != nil:
			return GradedReplay{}, err
		case shown:
		case subtle.ConstantTimeCompare([]byte(key), []byte(replayKey(a, id))) == 1:
			game.Entry.Name = fmt.Sprintf("hidden level %d of %s", game.Number, a.Task)
		default:
			return GradedReplay{}, ErrHiddenReplay
		}
	}
	return GradedReplay{game.Record, h.Player}, nil
}
