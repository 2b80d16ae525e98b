package gametest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"warren/games"
)

const (
	randomWalks  = 8
	movesPerWalk = 30
)

// A walk is a list of actions to play. Only the states along its second part are
// checked. The prefix may be as long as the solution, and reading the whole board
// at each of its states would be slow.
type walk struct {
	prefix, checked []games.Action
}

// walks returns one walk along the end of the solution, and random walks that
// branch off at evenly spaced points of the solution, beginning with its start.
func walks(level games.Level) []walk {
	random := rand.New(rand.NewPCG(1, 1))
	solution := level.Solve()
	ending := max(0, len(solution)-movesPerWalk)
	all := []walk{{solution[:ending], solution[ending:]}}
	for i := range randomWalks {
		w := walk{prefix: solution[:len(solution)*i/randomWalks]}
		for range movesPerWalk {
			w.checked = append(w.checked, randomItemAction(random, solution)...)
			w.checked = append(w.checked, games.Move(games.Directions()[random.IntN(4)]))
		}
		all = append(all, w)
	}
	return all
}

// randomItemAction sometimes returns a take or a drop of an item that the solution
// uses, and otherwise returns nothing.
func randomItemAction(random *rand.Rand, solution []games.Action) []games.Action {
	action := solution[random.IntN(len(solution))]
	if action.IsMove() {
		return nil
	}
	action.Verb = []games.Verb{games.Take, games.Drop}[random.IntN(2)]
	return []games.Action{action}
}

// atEveryState turns a check of one state into a check of a level, which applies
// it to the states along each walk.
func atEveryState(check func(games.State) error) func(games.Level) error {
	return func(level games.Level) error {
		for _, w := range walks(level) {
			state := games.Play(level, w.prefix)
			for i := range len(w.checked) + 1 {
				if i > 0 {
					state, _ = state.Step(w.checked[i-1])
				}
				if err := check(state); err != nil {
					return fmt.Errorf("after %q: %w", formatActions(slices.Concat(w.prefix, w.checked[:i])), err)
				}
			}
		}
		return nil
	}
}

func formatActions(actions []games.Action) string {
	var b strings.Builder
	for _, action := range actions {
		switch action.Verb {
		case games.Take:
			b.WriteString("(take " + action.Item + ")")
		case games.Drop:
			b.WriteString("(drop " + action.Item + ")")
		default:
			b.WriteString(string(action.Direction))
		}
	}
	return b.String()
}

// probeActions returns the four moves, and then actions that no game accepts.
func probeActions() []games.Action {
	var actions []games.Action
	for _, d := range games.Directions() {
		actions = append(actions, games.Move(d))
	}
	return append(actions, games.Action{Direction: games.North}, games.Move("nowhere"),
		games.Action{Verb: games.Take}, games.Action{Verb: games.Drop, Item: "nothing"})
}

// itemActions returns each take and drop that a view offers.
func itemActions(v games.View) []games.Action {
	if v.Inventory == nil {
		return nil
	}
	var actions []games.Action
	for _, item := range v.Inventory.Here {
		actions = append(actions, games.Action{Verb: games.Take, Item: item.Letter})
	}
	for _, item := range v.Inventory.Carried {
		actions = append(actions, games.Action{Verb: games.Drop, Item: item.Letter})
	}
	return actions
}

// A snapshot is a view that shares no memory with its state.
type snapshot struct {
	view games.View
	rows []string
}

func takeSnapshot(state games.State) snapshot {
	v := view(state)
	var rows []string
	if v.Board != nil {
		rows = games.Rows(v.Board)
	}
	if i := v.Inventory; i != nil {
		v.Inventory = &games.Inventory{Here: slices.Clone(i.Here), Carried: slices.Clone(i.Carried), Points: i.Points}
	}
	v.Board, v.Exits, v.Tried = nil, slices.Clone(v.Exits), slices.Clone(v.Tried)
	return snapshot{v, rows}
}

func (s snapshot) equal(other snapshot) bool {
	return reflect.DeepEqual(s, other)
}

func view(state games.State) games.View {
	return state.View(games.ViewOptions{})
}
