// Package attempt tracks one player's game from start to end: a level, and the
// timed actions played on it. Solo games, races and bots all play through an
// [Attempt]. A game is resumed or replayed by playing its [Journal] again.
package attempt

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/catalog"
)

// Mode is how a game was played.
type Mode string

// The modes, as stored.
const (
	Solo Mode = "solo"
	Race Mode = "race"
)

// Status is the state of a recorded game: one of the [games.Status] values, or Left.
type Status = games.Status

// Left is the status of a game that the player gave up. It cannot be resumed.
const Left Status = "left"

// Terms are the conditions that a game is played under.
type Terms struct {
	Mode     Mode
	Fog, Bot bool
	// Unranked keeps the game off the score boards. It is set if the player chose
	// what the level hides, such as where a manhunt's target is.
	Unranked bool
	// AsGuest is set once a guest has made a move. Anyone could have been at the
	// keyboard, so the game never counts for an assignment.
	AsGuest bool
}

// A Record is a snapshot of a game. Later steps do not change it.
type Record struct {
	// ID is random, because anyone who knows it can open the replay.
	ID    string
	Entry catalog.Entry
	Terms
	Started time.Time
	Status  Status
	Moves   int
	Points  int
	// Elapsed is the playing time up to the last action.
	Elapsed time.Duration
	Journal Journal
}

// CanResume reports whether the game is one that its player is offered again after
// leaving it unfinished. It must have been played alone, by a person, for at least one
// action. A game in a race is kept by its room instead.
func (r Record) CanResume() bool { return r.Mode == Solo && !r.Bot && len(r.Journal) > 0 }

// An Attempt is a game being played. It is not safe for concurrent use.
type Attempt struct {
	record Record
	state  games.State
	view   games.View
	steps  int
}

// New starts a game.
func New(entry catalog.Entry, terms Terms) *Attempt {
	return Resume(Record{ID: NewID(), Entry: entry, Terms: terms, Started: time.Now()})
}

// MarkAsGuest sets [Terms.AsGuest].
func (a *Attempt) MarkAsGuest() { a.record.AsGuest = true }

// NewID returns 60 random bits, in letters and digits.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// Resume plays a record's journal again, and returns the game ready to continue.
func Resume(record Record) *Attempt {
	a := &Attempt{record: record, state: record.Entry.Level.Start()}
	a.record.Journal = slices.Clip(record.Journal) // appends must not reach the original's array
	for step := range record.Journal.Steps() {
		a.state, _ = a.state.Step(step.Action)
		a.record.Elapsed = step.At
		a.steps++
	}
	a.refreshView()
	return a
}

// Step plays an action. The time at is the playing time since the game began.
// Step refuses an action that the journal cannot record, such as one with an
// unknown verb, even if the game would accept it.
func (a *Attempt) Step(action games.Action, at time.Duration) games.Outcome {
	next, outcome := a.state.Step(action)
	if outcome.Refused() {
		return outcome
	}
	code, known := encodeAction(action)
	if !known {
		return games.Outcome{Event: games.Invalid, Message: "That is not something you can do."}
	}
	wait := max(at-a.record.Elapsed, 0).Truncate(time.Millisecond)
	a.state = next
	a.steps++
	a.record.Elapsed += wait
	a.record.Journal = a.record.Journal.with(code, wait)
	a.refreshView()
	return outcome
}

// refreshView recomputes the view from the state, and copies its totals to the record.
func (a *Attempt) refreshView() {
	a.view = a.state.View(games.ViewOptions{Fog: a.record.Fog})
	a.record.Status, a.record.Moves = a.view.Status, a.view.Moves
	if a.view.Inventory != nil {
		a.record.Points = a.view.Inventory.Points
	}
}

// View returns what the player may know.
func (a *Attempt) View() games.View { return a.view }

// ViewWithFog is like View, but if fog is true it applies fog even to a game that is
// played without it.
func (a *Attempt) ViewWithFog(fog bool) games.View {
	if !fog || a.record.Fog {
		return a.view
	}
	return a.state.View(games.ViewOptions{Fog: true})
}

// ReachedLimit reports whether an unfinished game has used up a limit on its actions. Taking
// and dropping count as actions. A limit of 0 means no limit.
func (a *Attempt) ReachedLimit(limit int) bool { return limit > 0 && a.steps >= limit && !a.Over() }

// Over reports whether the game is won or lost.
func (a *Attempt) Over() bool { return a.view.Status != games.Playing }

// Record returns a snapshot of the game. It does not copy the journal, so it is
// cheap however long the game is.
func (a *Attempt) Record() Record { return a.record }
