package attempt

import (
	"slices"
	"time"

	"warren/games"
)

// checkpointEvery is the number of actions between the states that a replay caches.
// A smaller number makes stepping back faster, and a long replay larger.
const checkpointEvery = 64

// A Replay can show a recorded game as it was after any number of actions.
type Replay struct {
	Record      Record
	steps       []Step
	checkpoints []games.State
}

// NewReplay plays a record through once, to build its checkpoints.
func NewReplay(record Record) *Replay {
	r := &Replay{Record: record, steps: slices.Collect(record.Journal.Steps())}
	state := record.Entry.Level.Start()
	r.checkpoints = append(r.checkpoints, state)
	for i, step := range r.steps {
		if state, _ = state.Step(step.Action); (i+1)%checkpointEvery == 0 {
			r.checkpoints = append(r.checkpoints, state)
		}
	}
	return r
}

// Len returns the number of actions.
func (r *Replay) Len() int { return len(r.steps) }

// View returns the player's view after n actions, where n is from 0 to Len.
func (r *Replay) View(n int) games.View {
	state := r.checkpoints[n/checkpointEvery]
	for _, step := range r.steps[n-n%checkpointEvery : n] {
		state, _ = state.Step(step.Action)
	}
	return state.View(games.ViewOptions{Fog: r.Record.Fog})
}

// At returns the playing time after n actions.
func (r *Replay) At(n int) time.Duration {
	if n == 0 {
		return 0
	}
	return r.steps[n-1].At
}
