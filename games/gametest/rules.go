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
	for _, action := range probes() {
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
	if v := view(games.Play(level, solution)); v.Status != games.Won || v.Moves != len(solution) {
		return fmt.Errorf("the %d moves of %q end %s after %d", len(solution), spell(solution), v.Status, v.Moves)
	}
	return nil
}

// noShorterWin searches through Step alone, so it shares no code with the
// solver. It takes the position to decide what can happen next.
func noShorterWin(level games.Level) error {
	shortest := len(level.Solve())
	seen := map[games.Point]bool{}
	for queue := []games.State{level.Start()}; len(queue) > 0; queue = queue[1:] {
		v := view(queue[0])
		if v.Moves >= shortest || seen[v.Position] {
			continue
		}
		if v.Status == games.Won {
			return fmt.Errorf("%d moves win, but the solution has %d", v.Moves, shortest)
		}
		seen[v.Position] = true
		for _, d := range games.Directions() {
			next, _ := queue[0].Step(games.Move(d))
			queue = append(queue, next)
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
	for _, action := range probes() {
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
