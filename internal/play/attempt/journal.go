package attempt

import (
	"bytes"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode"

	"warren/games"
)

// A Journal is a game's accepted actions in their stored form, such as
// "n250 +k,1200 e90 ". Each entry is an action's code, then the milliseconds
// since the previous action, then a space. The codes are:
//
//	n, e, s, w   move in that direction
//	+ITEM,       take an item
//	-ITEM,       drop an item
//
// A journal is only ever appended to.
type Journal []byte

// A Step is an action with the playing time at which it was made.
type Step struct {
	Action games.Action
	At     time.Duration
}

// ParseJournal checks stored bytes and returns them as a journal, without copying
// them. It refuses a journal that holds an unknown action.
func ParseJournal(stored []byte) (Journal, error) {
	for entry := range bytes.FieldsSeq(stored) {
		if _, _, known := decodeEntry(entry); !known {
			return nil, fmt.Errorf("the journal has an action that is unknown to this release: %.40q", entry)
		}
	}
	return stored, nil
}

// Steps iterates over the journal. An entry that [ParseJournal] would refuse
// yields the zero Action, which every game refuses.
func (j Journal) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		var at time.Duration
		for entry := range bytes.FieldsSeq(j) {
			action, wait, _ := decodeEntry(entry)
			at += wait
			if !yield(Step{action, at}) {
				return
			}
		}
	}
}

// with returns the journal with one more entry.
func (j Journal) with(code string, wait time.Duration) Journal {
	j = append(j, code...)
	return append(strconv.AppendInt(j, wait.Milliseconds(), 10), ' ')
}

// encodeAction returns an action's code, and reports whether the action has one.
func encodeAction(action games.Action) (code string, known bool) {
	switch {
	case action.IsMove():
		return string(action.Direction), true
	case action.Verb == games.Take && isItem(action.Item):
		return "+" + action.Item + ",", true
	case action.Verb == games.Drop && isItem(action.Item):
		return "-" + action.Item + ",", true
	}
	return "", false
}

// isItem reports whether an item's name can be stored. A space would end the entry.
func isItem(name string) bool {
	return name != "" && !strings.ContainsFunc(name, unicode.IsSpace)
}

// decodeEntry returns an entry's action and the time since the previous action.
// A damaged time counts as zero, so that the action itself is not lost.
func decodeEntry(entry []byte) (action games.Action, wait time.Duration, known bool) {
	// The code ends after an item's comma, or else before the first digit.
	end := bytes.LastIndexByte(entry, ',') + 1
	if end == 0 {
		if end = bytes.IndexAny(entry, "0123456789"); end < 0 {
			end = len(entry)
		}
	}
	millis, _ := strconv.Atoi(string(entry[end:]))
	action, known = decodeAction(string(entry[:end]))
	return action, time.Duration(millis) * time.Millisecond, known
}

// decodeAction is the inverse of [encodeAction].
func decodeAction(code string) (action games.Action, known bool) {
	if move := games.Move(games.Direction(code)); move.IsMove() {
		return move, true
	}
	code, hasComma := strings.CutSuffix(code, ",")
	if item, found := strings.CutPrefix(code, "+"); found && hasComma && isItem(item) {
		return games.Action{Verb: games.Take, Item: item}, true
	}
	if item, found := strings.CutPrefix(code, "-"); found && hasComma && isItem(item) {
		return games.Action{Verb: games.Drop, Item: item}, true
	}
	return games.Action{}, false
}
