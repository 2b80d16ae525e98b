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
	strayWalks = 8
	strayMoves = 30
)

// A walk is checked at each state of tail. Reading a board costs its area, so
// the lead, which may be as long as the solution, is only played.
type walk struct {
	lead, tail []games.Action
}

// walks returns the end of the solution, and random walks from its start and
// from points along it.
func walks(level games.Level) []walk {
	random := rand.New(rand.NewPCG(1, 1))
	solution := level.Solve()
	ending := max(0, len(solution)-strayMoves)
	all := []walk{{solution[:ending], solution[ending:]}}
	for i := range strayWalks {
		w := walk{lead: solution[:len(solution)*i/strayWalks]}
		for range strayMoves {
			w.tail = append(w.tail, strayItemAction(random, solution)...)
			w.tail = append(w.tail, games.Move(games.Directions()[random.IntN(4)]))
		}
		all = append(all, w)
	}
	return all
}

// strayItemAction now and then takes or drops an item that the solution uses.
func strayItemAction(random *rand.Rand, solution []games.Action) []games.Action {
	action := solution[random.IntN(len(solution))]
	if action.IsMove() {
		return nil
	}
	action.Verb = []games.Verb{games.Take, games.Drop}[random.IntN(2)]
	return []games.Action{action}
}

// everywhere turns a check of one state into a check of a level.
func everywhere(check func(games.State) error) func(games.Level) error {
	return func(level games.Level) error {
		for _, w := range walks(level) {
			state := games.Play(level, w.lead)
			for i := range len(w.tail) + 1 {
				if i > 0 {
					state, _ = state.Step(w.tail[i-1])
				}
				if err := check(state); err != nil {
					return fmt.Errorf("after %q: %w", spell(slices.Concat(w.lead, w.tail[:i])), err)
				}
			}
		}
		return nil
	}
}

func spell(actions []games.Action) string {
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

// probes returns the four moves, then actions that belong to no game.
func probes() []games.Action {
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

func snap(state games.State) snapshot {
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
