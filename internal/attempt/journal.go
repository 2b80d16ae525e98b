package attempt

import (
	"bytes"
	"iter"
	"strconv"
	"time"

	"warren/games"
)

// A Journal is a game's actions as they are stored: for each, its direction,
// the milliseconds since the one before, and a space. It is only appended to.
type Journal []byte

// A Step is an action with the playing time at which it was made.
type Step struct {
	Action games.Action
	At     time.Duration
}

func (j Journal) with(action games.Action, wait time.Duration) Journal {
	j = append(j, action.Direction...)
	return append(strconv.AppendInt(j, wait.Milliseconds(), 10), ' ')
}

// Steps reads the journal.
func (j Journal) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		var at time.Duration
		for word := range bytes.FieldsSeq(j) {
			wait, _ := strconv.Atoi(string(word[1:])) // a damaged time costs no move
			at += time.Duration(wait) * time.Millisecond
			if !yield(Step{games.Move(games.Direction(word[:1])), at}) {
				return
			}
		}
	}
}
