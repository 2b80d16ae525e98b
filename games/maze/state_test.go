package maze_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/games/gametest"
)

func TestContract(t *testing.T) {
	t.Run("walled", func(t *testing.T) { gametest.Run(t, mustParse(t, clean)) })
	t.Run("open, with two exits", func(t *testing.T) { gametest.Run(t, mustParse(t, "E.X..\n.X.S.\n....E\n")) })
}

func TestWalk(t *testing.T) {
	steps := []struct {
		direction             games.Direction
		event                 games.Event
		message, board, tried string
	}{
		{games.North, games.Blocked, "north: that is the edge", "P  /X E", "[]"},
		{games.South, games.Blocked, "south: a wall", "P  /X E", "[]"},
		{"up", games.Invalid, "north, east, south or west", "P  /X E", "[]"},
		{games.East, games.Moved, "", ".P /X E", "[w]"},
		{games.West, games.Revisited, "lost", "P. /X E", "[e]"},
		{games.East, games.Revisited, "lost", ".P /X E", "[w]"},
		{games.South, games.Moved, "", ".. /XPE", "[n]"},
		{games.East, games.Moved, "", ".. /X.P", "[]"},
		{games.North, games.Invalid, "over", ".. /X.P", "[]"},
	}
	state := mustParse(t, "S  \nX E\n").Start()
	for i, want := range steps {
		var outcome games.Outcome
		state, outcome = state.Step(games.Move(want.direction))
		if outcome.Event != want.event || !strings.Contains(outcome.Message, want.message) {
			t.Errorf("step %d: %+v, want %s and %q", i, outcome, want.event, want.message)
		}
		view := state.View(games.ViewOptions{})
		if board := strings.Join(games.Rows(view.Board), "/"); board != want.board || fmt.Sprint(view.Tried) != want.tried {
			t.Errorf("step %d: board %q, tried %v, want %q, %s", i, board, view.Tried, want.board, want.tried)
		}
	}
	if view := state.View(games.ViewOptions{}); view.Status != games.Won || view.Moves != 5 || view.Message != "" {
		t.Errorf("ended as %+v, want a silent win in 5", view)
	}
}

func TestSolveFindsTheNearestExit(t *testing.T) {
	want := []games.Action{games.Move(games.West), games.Move(games.West)}
	if got := mustParse(t, "E S   E").Solve(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func openField(side int) string {
	return "S" + strings.Repeat(strings.Repeat(".", side)+"\n", side)[1:side*(side+1)-2] + "E"
}

func TestLargestMaze(t *testing.T) {
	if got, want := len(mustParse(t, openField(games.MaxSide)).Solve()), 2*(games.MaxSide-1); got != want {
		t.Errorf("shortest is %d, want %d", got, want)
	}
}

func BenchmarkStepAndView(b *testing.B) {
	for _, side := range []int{10, games.MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			start := mustParse(b, openField(side)).Start()
			for b.Loop() {
				next, _ := start.Step(games.Move(games.East))
				next.View(games.ViewOptions{})
			}
		})
	}
}
