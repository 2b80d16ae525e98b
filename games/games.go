// Package games defines the interfaces and types that every Warren game uses.
//
// A game's rules do no I/O. A [State] never changes: a step returns a new one. A
// [Level] and a list of actions are therefore enough to reproduce a whole game.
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

// A Level is one map or puzzle of a game, and can always be won. It is immutable,
// so any number of players can share it.
type Level interface {
	Kind() Kind
	Size() Size
	Start() State
	// Solve returns the actions of a win that takes the fewest moves.
	Solve() []Action
	// MarshalJSON returns a canonical form: equal levels have equal bytes.
	json.Marshaler
}

// A State is one moment of one player's game. It is immutable.
type State interface {
	// Step plays an action and returns the next state. If the action is refused, it
	// returns the same state. Every action is refused once the game is over.
	//
	// On a board, a step may change only the cell that the player leaves, the one that
	// they end on, and the eight around that. Replays in a browser rely on that.
	Step(Action) (State, Outcome)
	// View returns what the player may know, and nothing more.
	View(ViewOptions) View
}

// An Outcome is what one step did.
type Outcome struct {
	Event Event
	// Message is text for the player that the next view does not include, such as
	// why a move was refused.
	Message string
}

// Event classifies an outcome.
type Event string

// The events that a step can have.
const (
	Moved     Event = "moved"
	Revisited Event = "revisited" // moved to a place already visited
	Took      Event = "took"
	Dropped   Event = "dropped"
	Blocked   Event = "blocked" // a move that the level refuses
	Invalid   Event = "invalid" // the game has no such action, or is over
)

// Refused reports whether the step changed nothing.
func (o Outcome) Refused() bool {
	return o.Event == Blocked || o.Event == Invalid
}

// Play returns the state after playing the actions from the start of a level.
func Play(level Level, actions []Action) State {
	state := level.Start()
	for _, action := range actions {
		state, _ = state.Step(action)
	}
	return state
}
