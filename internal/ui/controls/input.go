package controls

import (
	"cmp"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/play/adventure"
	"warren/internal/play/render"
)

var itemWords = map[string]games.Verb{"take": games.Take, "t": games.Take, "drop": games.Drop}

// Actions reads a program's line, which is either [Moves] or one that takes or drops an item by its letter.
func Actions(style render.Style, input string) []games.Action {
	if words := strings.Fields(strings.ToLower(input)); style.Items && len(words) > 0 && len(words) <= 2 {
		if verb, ok := itemWords[words[0]]; ok {
			return []games.Action{{Verb: verb, Item: strings.Join(words[1:], "")}}
		}
	}
	return Moves(style, input)
}

// Moves reads a line such as "nnee" or "up, left". It returns nil unless the
// whole line is made of moves.
func Moves(style render.Style, input string) []games.Action {
	return readMoves(make([]games.Action, 0, 1), style, input) // inlining keeps one move on the caller's stack
}

func readMoves(actions []games.Action, style render.Style, input string) []games.Action {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(input), ",", " ")) {
		if d, ok := adventure.Direction(cmp.Or(style.ShortcutFor(word), word)); ok {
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
	if len(actions) == 0 {
		return nil
	}
	return actions
}

// Onward returns the next move of a run, which follows a corridor round its bends. last is
// the move that led to the view. It reports false at a junction, a dead end or the end of the game.
func Onward(view games.View, last games.Action) (next games.Action, goesOn bool) {
	behind := func(d games.Direction) bool { return view.Position.Toward(d).Toward(last.Direction) == view.Position }
	ahead := slices.DeleteFunc(slices.Clone(view.Exits), behind)
	if len(ahead) != 1 {
		return games.Action{}, false
	}
	return games.Move(ahead[0]), true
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
