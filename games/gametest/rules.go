package gametest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

func stepLeavesStateUnchanged(state games.State) error {
	before := takeSnapshot(state)
	for _, action := range append(probeActions(), itemActions(before.view)...) {
		state.Step(action)
	}
	if !takeSnapshot(state).equal(before) {
		return errors.New("stepping from the state changed it")
	}
	return nil
}

func sameActionsSameGame(level games.Level) error {
	for _, w := range walks(level) {
		actions := slices.Concat(w.prefix, w.checked)
		first, firstOutcomes := playAndRecord(level, actions)
		second, secondOutcomes := playAndRecord(level, actions)
		if !first.equal(second) || !slices.Equal(firstOutcomes, secondOutcomes) {
			return fmt.Errorf("%q gave two different games", formatActions(actions))
		}
	}
	return nil
}

func playAndRecord(level games.Level, actions []games.Action) (snapshot, []games.Outcome) {
	state := level.Start()
	outcomes := make([]games.Outcome, len(actions))
	for i, action := range actions {
		state, outcomes[i] = state.Step(action)
	}
	return takeSnapshot(state), outcomes
}

func solutionWins(level games.Level) error {
	solution := level.Solve()
	if v := view(games.Play(level, solution)); v.Status != games.Won || v.Moves != countMoves(solution) {
		return fmt.Errorf("the %d moves of %q end %s after %d", countMoves(solution), formatActions(solution), v.Status, v.Moves)
	}
	return nil
}

func countMoves(actions []games.Action) int {
	return len(slices.DeleteFunc(slices.Clone(actions), func(a games.Action) bool { return !a.IsMove() }))
}

// noShorterWin searches breadth first for a win that is shorter than the solution.
// It uses only Step, so it shares no code with the game's solver. It takes every
// item that it finds, and assumes that the player's position and items decide what
// can happen next.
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
		now := situation{v.Position, v.Place, formatActions(itemActions(v))}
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

func takeAndDropAreNotMoves(state games.State) error {
	before := takeSnapshot(state)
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
		if undone, _ := next.Step(undo); !takeSnapshot(undone).equal(before) {
			return fmt.Errorf("%v did not undo %v", undo, action)
		}
	}
	return nil
}

func onlyAcceptedMovesCount(state games.State) error {
	before := takeSnapshot(state)
	for _, action := range probeActions() {
		next, outcome := state.Step(action)
		switch {
		case !action.IsMove() && outcome.Event != games.Invalid:
			return fmt.Errorf("%v is no move, but its event is %q", action, outcome.Event)
		case outcome.Refused() && !takeSnapshot(next).equal(before):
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

func finishedGameRefusesActions(state games.State) error {
	if view(state).Status == games.Playing {
		return nil
	}
	for _, action := range append(probeActions(), itemActions(view(state))...) {
		if _, outcome := state.Step(action); outcome.Event != games.Invalid {
			return fmt.Errorf("the game is over, but the event of %v is %q", action, outcome.Event)
		}
	}
	return nil
}

func targetIsHidden(state games.State) error {
	s := takeSnapshot(state)
	if s.view.Status != games.Won && strings.ContainsRune(strings.Join(s.rows, ""), rune(games.Target)) {
		return errors.New("the board shows the target")
	}
	return nil
}
