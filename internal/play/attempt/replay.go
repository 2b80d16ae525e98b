package attempt

import (
	"bytes"
	"time"

	"warren/games"
)

// cacheEvery is the number of actions between the positions that a replay caches. A
// smaller number makes stepping back faster, and a long replay larger.
const cacheEvery = 64

// A Replay can show a recorded game as it was after any number of actions. It plays the
// game only as far as it is asked to, so opening a long one costs little.
type Replay struct {
	Record Record
	length int
	// cached holds the position after every cacheEvery actions, as far as they have been played.
	cached []position
}

// A position is a moment in a replay.
type position struct {
	state games.State
	at    time.Duration
	rest  Journal // the actions after this moment
}

// NewReplay returns the replay of a record.
func NewReplay(record Record) *Replay {
	r := &Replay{Record: record, cached: []position{{state: record.Entry.Level.Start(), rest: record.Journal}}}
	for range bytes.FieldsSeq(record.Journal) {
		r.length++
	}
	return r
}

// Len returns the number of actions.
func (r *Replay) Len() int { return r.length }

// View returns the player's view after n actions, where n is from 0 to Len.
func (r *Replay) View(n int) games.View {
	return r.seek(n).state.View(games.ViewOptions{Fog: r.Record.Fog})
}

// At returns the playing time after n actions.
func (r *Replay) At(n int) time.Duration { return r.seek(n).at }

func (r *Replay) seek(n int) position {
	for len(r.cached) <= n/cacheEvery {
		r.cached = append(r.cached, r.cached[len(r.cached)-1].after(cacheEvery))
	}
	return r.cached[n/cacheEvery].after(n % cacheEvery)
}

// after returns the position some actions later.
func (p position) after(actions int) position {
	for range actions {
		var entry []byte
		entry, p.rest, _ = bytes.Cut(bytes.TrimSpace(p.rest), []byte(" "))
		action, wait, _ := decodeEntry(entry)
		p.state, _ = p.state.Step(action)
		p.at += wait
	}
	return p
}

// Views yields the player's view and the playing time, before the first action and after each.
func (r Record) Views(yield func(games.View, time.Duration) bool) {
	options, state := games.ViewOptions{Fog: r.Fog}, r.Entry.Level.Start()
	if !yield(state.View(options), 0) {
		return
	}
	for step := range r.Journal.Steps() {
		state, _ = state.Step(step.Action)
		if !yield(state.View(options), step.At) {
			return
		}
	}
}
