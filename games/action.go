package games

// An Action is one thing that a player does.
type Action struct {
	Verb      Verb
	Direction Direction // for Go
	Item      string    // for Take and Drop: an item's letter, in lower case
}

// Verb is the kind of an action. Every game refuses the zero Verb.
type Verb uint8

// The verbs. Only Go counts as a move.
const (
	Go Verb = iota + 1
	Take
	Drop
)

// Move returns the action that goes one place in a direction.
func Move(d Direction) Action {
	return Action{Verb: Go, Direction: d}
}

// A Direction is a point of the compass, written as its first letter.
type Direction string

// North is up and east is right.
const (
	North Direction = "n"
	East  Direction = "e"
	South Direction = "s"
	West  Direction = "w"
)

// Directions returns the four directions, in the order that views list them.
func Directions() [4]Direction {
	return [4]Direction{North, East, South, West}
}

// Name returns the direction as a word, such as "north", or "" if d is not valid.
func (d Direction) Name() string {
	switch d {
	case North:
		return "north"
	case East:
		return "east"
	case South:
		return "south"
	case West:
		return "west"
	}
	return ""
}

// IsMove reports whether the action goes in one of the four directions.
func (a Action) IsMove() bool {
	return a.Verb == Go && a.Direction.Name() != ""
}
