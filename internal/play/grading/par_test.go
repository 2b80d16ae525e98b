package grading

import (
	"fmt"
	"slices"
	"testing"

	"warren/games"
	"warren/internal/play/catalog"
)

var library = catalog.Shipped(catalog.Default())

func generated(t *testing.T, name string) catalog.Entry {
	t.Helper()
	level, err := library.Find(name, "")
	if err != nil {
		t.Fatal(err)
	}
	return level
}

// Marks that have been given rest on these figures, so they must never change.
func TestParsAreTheSameInEveryRelease(t *testing.T) {
	for _, c := range []struct {
		level              string
		clear, fog, atMost int
	}{
		{"maze:1", 104, 164, 1444},
		{"maze:2", 64, 80, 1444},
		{"maze:3", 50, 262, 1444},
		{"maze:7", 38, 136, 1444},
		{"maze:5x5:1", 4, 8, 1000},
		{"maze:40x60:9", 129, 1147, 9600},
		{"manhunt:1", 8, 8, 1000},
		{"world:1", 34, 34, 1000},
		{"world:20x20:2", 247, 247, 1600},
	} {
		level := generated(t, c.level)
		got := [...]int{Par(level, false), Par(level, true), MaxMoves(level)}
		if want := [...]int{c.clear, c.fog, c.atMost}; got != want {
			t.Errorf("%s: the par, the par in fog and the most moves are %v, want %v", c.level, got, want)
		}
	}
}

func TestTheExplorerWinsEveryGeneratedLevelWithinTheLimit(t *testing.T) {
	for _, recipe := range []string{"maze:5x5", "maze:6x9", "maze", "maze:20x30", "world:2x2", "world", "world:15x15"} {
		for seed := range 40 {
			level := generated(t, fmt.Sprint(recipe, ":", seed))
			if moves, won := explore(level.Level); !won || moves < level.Shortest || moves > MaxMoves(level) {
				t.Errorf("%s: won %v in %d moves, and the shortest is %d", level.Name, won, moves, level.Shortest)
			}
		}
	}
}

func TestFollowingTheHintsEarnsFullMarksWhateverTheFirstMove(t *testing.T) {
	for seed := range 100 {
		level := generated(t, fmt.Sprint("manhunt:", seed))
		for _, move := range level.Level.Start().View(games.ViewOptions{}).Exits {
			view := games.View{Hint: move}
			for state := level.Level.Start(); view.Status != games.Won; view = state.View(games.ViewOptions{}) {
				state, _ = state.Step(games.Move(view.Hint))
			}
			if par := Par(level, false); view.Moves > par {
				t.Errorf("%s: starting %s takes %d moves, and the par is %d", level.Name, move, view.Moves, par)
			}
		}
	}
}

// starter plays as the starter programs do, and returns the last view.
func starter(level games.Level) games.View {
	opposite := map[games.Direction]games.Direction{"n": "s", "e": "w", "s": "n", "w": "e"}
	var wayBack []games.Direction
	for state := level.Start(); ; {
		view := state.View(games.ViewOptions{})
		if view.Status != games.Playing {
			return view
		}
		var move games.Direction
		if i := slices.IndexFunc(view.Exits, func(d games.Direction) bool { return !slices.Contains(view.Tried, d) }); i >= 0 {
			move, wayBack = view.Exits[i], append(wayBack, opposite[view.Exits[i]])
		} else {
			move, wayBack = wayBack[len(wayBack)-1], wayBack[:len(wayBack)-1]
		}
		state, _ = state.Step(games.Move(move))
	}
}

// docs/grading.md gives the figures that this test logs.
func TestTheStarterEarnsClearlyLessThanFullMarks(t *testing.T) {
	const levels = 200
	for _, c := range []struct {
		recipe string
		fog    bool
		atMost float64
	}{{"maze", false, 0.5}, {"maze", true, 0.8}, {"manhunt", false, 0.4}, {"world", false, 0.2}} {
		earned := 0.0
		for seed := range levels {
			level := generated(t, fmt.Sprint(c.recipe, ":", seed))
			if end := starter(level.Level); end.Status == games.Won {
				earned += Score(end.Moves, Par(level, c.fog)) / levels
			}
		}
		t.Logf("%s, fog %v: the starter earns %.2f", c.recipe, c.fog, earned)
		if earned > c.atMost {
			t.Errorf("%s, fog %v: the starter earns more than %.2f", c.recipe, c.fog, c.atMost)
		}
	}
}
