// Package games is the contract that every Warren game keeps.
//
// Rules know no I/O. A [State] never changes and a step returns the next one,
// so a [Level] and a list of actions are a whole game.
package games

import "encoding/json"

// Kind names a game.
type Kind string

// The three games.
const (
	Maze    Kind = "maze"
	Manhunt Kind = "manhunt"
	World   Kind = "world"
)

// A Level is a game that can be won, ready to start. It is immutable, so any
// number of players share one.
type Level interface {
	Kind() Kind
	Size() Size
	Start() State
	// Solve returns a win in the fewest moves.
	Solve() []Action
	// MarshalJSON gives a canonical form: equal levels give equal bytes.
	json.Marshaler
}

// A State is one moment of one player's game. It is immutable.
type State interface {
	// Step plays an action. A refused action, which every action is once the
	// game is over, returns the same state.
	Step(Action) (State, Outcome)
	// View tells what the player may know, and nothing more.
	View(ViewOptions) View
}

// An Outcome is what one step did.
type Outcome struct {
	Event Event
	// Message says it in words, where the next view does not: why a move was
	// refused, for one.
	Message string
}

// Event classifies an outcome.
type Event string

// What a step can do.
const (
	Moved     Event = "moved"
	Revisited Event = "revisited" // moved to a place already visited
	Took      Event = "took"
	Dropped   Event = "dropped"
	Blocked   Event = "blocked" // a move that the level refuses
	Invalid   Event = "invalid" // no action of this game, or the game is over
)

// Refused reports whether the step changed nothing.
func (o Outcome) Refused() bool {
	return o.Event == Blocked || o.Event == Invalid
}

// Play steps through actions from the start of a level.
func Play(level Level, actions []Action) State {
	state := level.Start()
	for _, action := range actions {
		state, _ = state.Step(action)
	}
	return state
}
