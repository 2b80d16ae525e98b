package attempt

import (
	"bytes"
	"iter"
	"strconv"
	"time"

	"warren/games"
)

// A Journal is a game's actions as they are stored: for each, its direction,
// the milliseconds since the one before, and a space. In place of a direction
// may stand + to take or - to drop, an item and a comma. It is only appended to.
type Journal []byte

// A Step is an action with the playing time at which it was made.
type Step struct {
	Action games.Action
	At     time.Duration
}

func (j Journal) with(action games.Action, wait time.Duration) Journal {
	switch action.Verb {
	case games.Take:
		j = append(j, "+"+action.Item+","...)
	case games.Drop:
		j = append(j, "-"+action.Item+","...)
	default:
		j = append(j, action.Direction...)
	}
	return append(strconv.AppendInt(j, wait.Milliseconds(), 10), ' ')
}

// Steps reads the journal.
func (j Journal) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		var at time.Duration
		for word := range bytes.FieldsSeq(j) {
			action, millis := games.Move(games.Direction(word[:1])), word[1:]
			if comma := bytes.LastIndexByte(word, ','); comma > 0 {
				action, millis = games.Action{Verb: games.Take, Item: string(word[1:comma])}, word[comma+1:]
				if word[0] == '-' {
					action.Verb = games.Drop
				}
			}
			wait, _ := strconv.Atoi(string(millis)) // a damaged time costs no move
			at += time.Duration(wait) * time.Millisecond
			if !yield(Step{action, at}) {
				return
			}
		}
	}
}
