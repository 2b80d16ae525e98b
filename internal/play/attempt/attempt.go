// Package attempt is one player's game from start to end: a level, and the
// timed actions played on it. Every mode plays through it, and resuming and
// replaying play the same actions through it again.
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

// Status is how a game stands: one of [games.Status], or Left.
type Status = games.Status

// Left is a game that was given up, and is not offered again.
const Left Status = "left"

// Terms are what a game is played under.
type Terms struct {
	Mode     Mode
	Fog, Bot bool
	// Unranked is set where the player chose the level's secret.
	Unranked bool
}

// Resumable reports whether a game under these terms is offered again after a
// drop. A race's is kept by its room instead.
func (t Terms) Resumable() bool { return t.Mode == Solo && !t.Bot }

// A Record is a game as it stood at one moment. Later steps do not change it.
type Record struct {
	// ID cannot be guessed, since it opens the replay.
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

// An Attempt is a game being played. It belongs to one goroutine.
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

// NewID returns 60 random bits, in letters and digits.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// Resume plays a record's journal again, and goes on from its end.
func Resume(record Record) *Attempt {
	a := &Attempt{record: record, state: record.Entry.Level.Start()}
	a.record.Journal = slices.Clip(record.Journal) // appends must not reach the original's array
	for step := range record.Journal.Steps() {
		a.state, _ = a.state.Step(step.Action)
		a.record.Elapsed = step.At
		a.steps++
	}
	a.look()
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
	a.look()
	return outcome
}

func (a *Attempt) look() {
	a.view = a.state.View(games.ViewOptions{Fog: a.record.Fog})
	a.record.Status, a.record.Moves = a.view.Status, a.view.Moves
	if a.view.Inventory != nil {
		a.record.Points = a.view.Inventory.Points
	}
}

// View is what the player may know.
func (a *Attempt) View() games.View { return a.view }

// ViewIn is View, or if fog is set, no more of it than fog would show.
func (a *Attempt) ViewIn(fog bool) games.View {
	if !fog || a.record.Fog {
		return a.view
	}
	return a.state.View(games.ViewOptions{Fog: true})
}

// Spent reports whether an unfinished game has had all the actions that a limit
// allows. Taking and dropping count here. A limit of 0 is none.
func (a *Attempt) Spent(limit int) bool { return limit > 0 && a.steps >= limit && !a.Over() }

// Over reports whether the game is won or lost.
func (a *Attempt) Over() bool { return a.view.Status != games.Playing }

// Record is the game as it stands. It costs the same however long the game is.
func (a *Attempt) Record() Record { return a.record }
