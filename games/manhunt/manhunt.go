// Package manhunt is the game of searching a small map for a hidden target. After
// each miss, the player gets a hint.
package manhunt

import (
	"errors"
	"fmt"

	"warren/games"
)

// Side is the number of rows, and of columns, on every map.
const Side = 10

var size = games.Size{Rows: Side, Columns: Side}

// A Level is where the investigator starts and the target hides.
type Level struct {
	investigator, target games.Point
}

// New returns a level with the investigator and the target at the given points. Its
// error is written for a player, who knows the column as X and the row as Y.
func New(investigator, target games.Point) (*Level, error) {
	level := &Level{investigator, target}
	for i, value := range level.coordinates() {
		if value < 0 || value >= Side {
			return nil, outOfRange(i, fmt.Sprint(value))
		}
	}
	if investigator == target {
		return nil, errors.New("the investigator and the target must start on different cells")
	}
	return level, nil
}

// coordinateNames lists the four numbers in the order that a file has them.
var coordinateNames = [...]string{"the investigator's X", "the investigator's Y", "the target's X", "the target's Y"}

func (l *Level) coordinates() [len(coordinateNames)]int {
	return [...]int{l.investigator.Column, l.investigator.Row, l.target.Column, l.target.Row}
}

func outOfRange(coordinate int, value string) error {
	return fmt.Errorf("%s must be from 0 to %d, not %.20s", coordinateNames[coordinate], Side-1, value)
}

// Kind returns [games.Manhunt].
func (l *Level) Kind() games.Kind { return games.Manhunt }

// Size is always [Side] by [Side].
func (l *Level) Size() games.Size { return size }

// Start returns the game before the first search.
func (l *Level) Start() games.State {
	return state{target: l.target}.searching(l.investigator)
}

// Solve returns a shortest win. It follows the hints, which never make a detour.
func (l *Level) Solve() []games.Action {
	var actions []games.Action
	for at := l.investigator; at != l.target; {
		d := Hint(at, l.target)
		actions = append(actions, games.Move(d))
		at = at.Toward(d)
	}
	return actions
}

// String returns the level as a file, one number a line.
func (l *Level) String() string {
	c := l.coordinates()
	return fmt.Sprintf("%d\n%d\n%d\n%d\n", c[0], c[1], c[2], c[3])
}

// Hint returns the direction to search next. It points east or west until the column
// is right, and then north or south. The two points must differ.
func Hint(from, target games.Point) games.Direction {
	switch {
	case target.Column > from.Column:
		return games.East
	case target.Column < from.Column:
		return games.West
	case target.Row > from.Row:
		return games.South
	}
	return games.North
}
