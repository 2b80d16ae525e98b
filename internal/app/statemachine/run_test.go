package statemachine

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/internal/testkit/apptest"
)

var (
	oneSeed   = flag.Uint64("seed", 0, "run only this seed")
	freshFor  = flag.Duration("fresh", 0, "run random seeds for this long")
	shrinkFor = flag.Duration("shrink", 30*time.Second, "look for a shorter way to a failure for this long")
)

const (
	fixedSeeds   = 16
	stepsPerSeed = 400
)

func TestRandomSteps(t *testing.T) {
	successes, runs := map[string]int{}, 0
	for seed := range seeds {
		steps := plan(seed)
		result := run(t, steps, successes)
		if result.failure != nil {
			result = shrink(t, steps[:result.steps], result)
			t.Fatalf("\n%s\nWith -seed %d, %q failed: %s", strings.Join(result.history, "\n"), seed, result.failure.during, result.failure.text)
		}
		if t.Failed() {
			t.Fatalf("that was with -seed %d", seed)
		}
		runs++
	}
	t.Logf("%d seeds of %d steps passed, with these successes: %v", runs, stepsPerSeed, successes)
	for _, a := range actions {
		if successes[a.name] == 0 && *oneSeed == 0 {
			t.Errorf("the action %q never succeeded", a.name)
		}
	}
}

// seeds yields the seeds that the flags ask for.
func seeds(yield func(uint64) bool) {
	switch {
	case *oneSeed != 0:
		yield(*oneSeed)
	case *freshFor > 0:
		for end := time.Now().Add(*freshFor); time.Now().Before(end); {
			if !yield(rand.Uint64()) {
				return
			}
		}
	default:
		for seed := range uint64(fixedSeeds) {
			if !yield(seed + 1) {
				return
			}
		}
	}
}

// A step has a seed of its own, so that removing other steps changes its choices little.
type step struct {
	action action
	seed   uint64
}

// plan returns a seed's steps. Each seed makes some actions much more common than usual,
// so that over many seeds any few features meet often.
func plan(seed uint64) []step {
	random := rand.New(rand.NewPCG(seed, 0))
	var weighted []action
	for _, a := range actions {
		weight := a.weight
		if random.IntN(5) == 0 {
			weight *= 4
		}
		weighted = append(weighted, slices.Repeat([]action{a}, weight)...)
	}
	steps := make([]step, stepsPerSeed)
	for i := range steps {
		steps[i] = step{weighted[random.IntN(len(weighted))], random.Uint64()}
	}
	return steps
}

// A failure is a difference between the server and the model.
type failure struct {
	// during names the check or the action that found it.
	during, text string
}

type runResult struct {
	// steps counts the steps that were begun.
	steps   int
	history []string
	failure *failure
}

// run takes steps on a new server until one fails. It counts the actions that succeed in successes.
func run(t *testing.T, steps []step, successes map[string]int) (result runResult) {
	apptest.Run(t, func(t *testing.T, server *apptest.Server) {
		m := newMachine(t, server)
		defer func() {
			result.history = m.history
			switch cause := recover().(type) {
			case nil:
			case failure:
				result.failure = &cause
			default:
				panic(fmt.Sprintf("%v, after these steps:\n%s", cause, strings.Join(m.history, "\n")))
			}
		}()
		for _, s := range steps {
			result.steps++
			if m.take(s, result.steps == len(steps)) {
				successes[s.action.name]++
			}
		}
	})
	return result
}

// shrink removes ever smaller groups of steps, for as long as the same check still fails.
func shrink(t *testing.T, steps []step, failed runResult) runResult {
	end := time.Now().Add(*shrinkFor)
	for size := len(steps) / 2; size > 0; size = size * 2 / 3 {
		for from := len(steps) - 1 - size; from >= 0 && time.Now().Before(end); from -= size {
			fewer := slices.Delete(slices.Clone(steps), from, from+size)
			if result := run(t, fewer, map[string]int{}); result.failure != nil && result.failure.during == failed.failure.during {
				steps, failed = fewer[:result.steps], result
				from = min(from, len(steps)-1)
			}
		}
	}
	return failed
}
