// Package controls is how a person plays a game, alone or with others: it reads
// what they type as actions, and tells them what came of it.
package controls

import (
	"strings"

	"warren/games"
)

var moveWords = map[string]games.Direction{
	"north": games.North, "east": games.East, "south": games.South, "west": games.West,
	"up": games.North, "right": games.East, "down": games.South, "left": games.West,
}

var itemWords = map[string]games.Verb{"take": games.Take, "t": games.Take, "drop": games.Drop}

// searchMenu numbers a manhunt's searches.
var searchMenu = map[string]games.Direction{"1": games.North, "2": games.East, "3": games.South, "4": games.West}

// Actions reads a line such as "nnee" or "up, left". It returns nothing unless
// all of the line is actions.
func Actions(kind games.Kind, input string) []games.Action {
	if words := strings.Fields(strings.ToLower(input)); kind == games.World && len(words) > 0 && len(words) <= 2 {
		if verb, ok := itemWords[words[0]]; ok {
			return []games.Action{{Verb: verb, Item: strings.Join(words[1:], "")}}
		}
	}
	var actions []games.Action
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(input), ",", " ")) {
		if d, ok := moveWords[word]; ok {
			actions = append(actions, games.Move(d))
			continue
		}
		if d, ok := searchMenu[word]; ok && kind == games.Manhunt {
			actions = append(actions, games.Move(d))
			continue
		}
		if strings.Trim(word, "nesw") != "" {
			return nil
		}
		for i := range word {
			actions = append(actions, games.Move(games.Direction(word[i:i+1])))
		}
	}
	return actions
}

// YesOrNo reads the answer to a question.
func YesOrNo(input string) (yes, answered bool) {
	switch strings.ToLower(input) {
	case "y", "yes":
		return true, true
	case "n", "no":
		return false, true
	}
	return false, false
}
