package controls

import (
	"cmp"
	"strings"

	"warren/games"
	"warren/internal/play/render"
)

var moveWords = map[string]games.Direction{
	"north": games.North, "east": games.East, "south": games.South, "west": games.West,
	"up": games.North, "right": games.East, "down": games.South, "left": games.West,
}

var itemWords = map[string]games.Verb{"take": games.Take, "t": games.Take, "drop": games.Drop}

// Actions reads a line such as "nnee" or "up, left". It returns nil unless the
// whole line is made of actions.
func Actions(style render.Style, input string) []games.Action {
	if words := strings.Fields(strings.ToLower(input)); style.Items && len(words) > 0 && len(words) <= 2 {
		if verb, ok := itemWords[words[0]]; ok {
			return []games.Action{{Verb: verb, Item: strings.Join(words[1:], "")}}
		}
	}
	var actions []games.Action
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(input), ",", " ")) {
		if d, ok := moveWords[cmp.Or(style.ShortcutFor(word), word)]; ok {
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

// YesOrNo reads the answer to a question. answered is false if it is neither.
func YesOrNo(input string) (yes, answered bool) {
	switch strings.ToLower(input) {
	case "y", "yes":
		return true, true
	case "n", "no":
		return false, true
	}
	return false, false
}
