package gametest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

func stepKeepsState(state games.State) error {
	before := snap(state)
	for _, action := range append(probes(), itemActions(before.view)...) {
		state.Step(action)
	}
	if !snap(state).equal(before) {
		return errors.New("stepping from the state changed it")
	}
	return nil
}

func replays(level games.Level) error {
	for _, w := range walks(level) {
		actions := slices.Concat(w.lead, w.tail)
		first, firstOutcomes := record(level, actions)
		second, secondOutcomes := record(level, actions)
		if !first.equal(second) || !slices.Equal(firstOutcomes, secondOutcomes) {
			return fmt.Errorf("%q gave two different games", spell(actions))
		}
	}
	return nil
}

func record(level games.Level, actions []games.Action) (snapshot, []games.Outcome) {
	state := level.Start()
	outcomes := make([]games.Outcome, len(actions))
	for i, action := range actions {
		state, outcomes[i] = state.Step(action)
	}
	return snap(state), outcomes
}

func solutionWins(level games.Level) error {
	solution := level.Solve()
	if v := view(games.Play(level, solution)); v.Status != games.Won || v.Moves != countMoves(solution) {
		return fmt.Errorf("the %d moves of %q end %s after %d", countMoves(solution), spell(solution), v.Status, v.Moves)
	}
	return nil
}

func countMoves(actions []games.Action) int {
	return len(slices.DeleteFunc(slices.Clone(actions), func(a games.Action) bool { return !a.IsMove() }))
}

// noShorterWin searches through Step alone, so it shares no code with the
// solver. It takes every item, and takes where the player is and what they
// carry to decide what can happen next.
func noShorterWin(level games.Level) error {
	type situation struct {
		position games.Point
		place    int
		items    string
	}
	shortest := countMoves(level.Solve())
	seen := map[situation]bool{}
	for queue := []games.State{level.Start()}; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		for _, action := range itemActions(view(state)) {
			if action.Verb == games.Take {
				state, _ = state.Step(action)
			}
		}
		v := view(state)
		now := situation{v.Position, v.Place, spell(itemActions(v))}
		if v.Moves >= shortest || seen[now] {
			continue
		}
		if v.Status == games.Won {
			return fmt.Errorf("%d moves win, but the solution has %d", v.Moves, shortest)
		}
		seen[now] = true
		for _, d := range games.Directions() {
			next, _ := state.Step(games.Move(d))
			queue = append(queue, next)
		}
	}
	return nil
}

func itemsChangeHands(state games.State) error {
	before := snap(state)
	if before.view.Status != games.Playing {
		return nil
	}
	for _, action := range itemActions(before.view) {
		want, undo := games.Took, games.Action{Verb: games.Drop, Item: action.Item}
		if action.Verb == games.Drop {
			want, undo.Verb = games.Dropped, games.Take
		}
		next, outcome := state.Step(action)
		if v := view(next); outcome.Event != want || v.Moves != before.view.Moves || !slices.Contains(itemActions(v), undo) {
			return fmt.Errorf("%v gave %q, %d moves and the inventory %v", action, outcome.Event, v.Moves, v.Inventory)
		}
		if undone, _ := next.Step(undo); !snap(undone).equal(before) {
			return fmt.Errorf("%v did not undo %v", undo, action)
		}
	}
	return nil
}

func onlyAcceptedMovesCount(state games.State) error {
	before := snap(state)
	for _, action := range probes() {
		next, outcome := state.Step(action)
		switch {
		case !action.IsMove() && outcome.Event != games.Invalid:
			return fmt.Errorf("%v is no move, but its event is %q", action, outcome.Event)
		case outcome.Refused() && !snap(next).equal(before):
			return fmt.Errorf("%v was refused, but changed the game", action)
		case !outcome.Refused() && view(next).Moves != before.view.Moves+1:
			return fmt.Errorf("%v took the count from %d to %d", action, before.view.Moves, view(next).Moves)
		}
	}
	return nil
}

func exitsAreAccepted(state games.State) error {
	var accepted, revisits []games.Direction
	for _, d := range games.Directions() {
		_, outcome := state.Step(games.Move(d))
		if !outcome.Refused() {
			accepted = append(accepted, d)
		}
		if outcome.Event == games.Revisited {
			revisits = append(revisits, d)
		}
	}
	v := view(state)
	if !slices.Equal(v.Exits, accepted) {
		return fmt.Errorf("the exits are %v, but the accepted moves are %v", v.Exits, accepted)
	}
	if !slices.Equal(v.Tried, revisits) {
		return fmt.Errorf("the tried exits are %v, but the moves that revisit are %v", v.Tried, revisits)
	}
	return nil
}

func finishedRefuses(state games.State) error {
	if view(state).Status == games.Playing {
		return nil
	}
	for _, action := range append(probes(), itemActions(view(state))...) {
		if _, outcome := state.Step(action); outcome.Event != games.Invalid {
			return fmt.Errorf("the game is over, but the event of %v is %q", action, outcome.Event)
		}
	}
	return nil
}

func targetIsHidden(state games.State) error {
	s := snap(state)
	if s.view.Status != games.Won && strings.ContainsRune(strings.Join(s.rows, ""), rune(games.Target)) {
		return errors.New("the board shows the target")
	}
	return nil
}
