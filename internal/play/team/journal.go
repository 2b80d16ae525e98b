package team

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"

	"warren/games"
)

// A Journal is a game's steps in their stored form, such as "1,join,0 1,e,250 1,+o,900 ". Each
// entry is a player's number, an action's code and the milliseconds since the previous step,
// and then a space. The codes are:
//
//	n, e, s, w                   move in that direction
//	+ITEM, -ITEM                 take or drop an item
//	=ITEM>PLAYER                 give an item
//	restart, join, rest, leave   the actions that have those names
//
// A journal is only ever appended to.
type Journal []byte

var (
	wordCodes = map[games.Verb]string{restart: "restart", join: "join", rest: "rest", leave: "leave"}
	itemCodes = map[games.Verb]string{games.Take: "+", games.Drop: "-", give: "="}
)

// with returns the journal with one more entry, for an action that the game has accepted.
func (j Journal) with(number int, action games.Action, wait time.Duration) Journal {
	code := wordCodes[action.Verb]
	if sign, hasItem := itemCodes[action.Verb]; hasItem {
		code = sign + action.Item
	} else if action.IsMove() {
		code = string(action.Direction)
	}
	return fmt.Appendf(j, "%d,%s,%d ", number, code, wait.Milliseconds())
}

// decode returns the action that has a code. For an unknown code, that is one which every game refuses.
func decode(code string) games.Action {
	for verb, word := range wordCodes {
		if code == word {
			return games.Action{Verb: verb}
		}
	}
	for verb, sign := range itemCodes {
		if item, found := strings.CutPrefix(code, sign); found {
			return games.Action{Verb: verb, Item: item}
		}
	}
	return games.Move(games.Direction(code))
}

// Follow plays the entries of a journal, which must come next in this game. It calls each,
// unless that is nil, after every step. It stops at an entry that the game refuses.
func (g *Game) Follow(entries Journal, each func(Deed)) error {
	for len(entries) > 0 {
		var deed Deed
		if deed, entries = g.playFirst(entries); deed.Refused() {
			return fmt.Errorf("step %d of the team's journal cannot be played: %s", g.steps+1, deed.Message)
		}
		if each != nil {
			each(deed)
		}
	}
	return nil
}

// playFirst plays the first of some entries, and returns the others.
func (g *Game) playFirst(entries Journal) (Deed, Journal) {
	entry, others, _ := bytes.Cut(entries, []byte(" "))
	who, rest, _ := strings.Cut(string(entry), ",")
	code, wait, _ := strings.Cut(rest, ",")
	number, _ := strconv.Atoi(who)  // nobody has the number 0
	millis, _ := strconv.Atoi(wait) // a damaged time counts as zero
	return g.Step(number, decode(code), g.elapsed+time.Duration(millis)*time.Millisecond), others
}
