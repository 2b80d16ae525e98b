package grading

import (
	"slices"
	"testing"

	"warren/games"
)

func TestScore(t *testing.T) {
	for moves, want := range map[int]float64{1: 1, 40: 1, 50: 0.8, 80: 0.5, 400: 0.1} {
		if got := Score(moves, 40); got != want {
			t.Errorf("%d moves against a par of 40 score %v, want %v", moves, got, want)
		}
	}
}

func TestReplayDecidesWhetherAGameWasWon(t *testing.T) {
	level := generated(t, "maze:5x5:1")
	var win []string
	for _, action := range level.Level.Solve() {
		win = append(win, Line(action))
	}
	exits := level.Level.Start().View(games.ViewOptions{}).Exits
	wall := string(preference[slices.IndexFunc(preference[:], func(d games.Direction) bool { return !slices.Contains(exits, d) })])
	for name, c := range map[string]struct {
		lines  []string
		status games.Status // empty if the lines are refused
		moves  int
	}{
		"a win":                {win, games.Won, level.Shortest},
		"a blocked move":       {append([]string{wall}, win...), games.Won, level.Shortest},
		"one move short":       {win[:len(win)-1], games.Playing, level.Shortest - 1},
		"no moves":             {nil, games.Playing, 0},
		"a move after the end": {lines: append(slices.Clone(win), "n")},
		"not a move":           {lines: []string{"nn"}},
		"an item in a maze":    {lines: []string{"take a"}},
		"too many":             {lines: slices.Repeat([]string{wall}, MaxMoves(level)+1)},
	} {
		record, err := Replay(level, true, c.lines)
		if (err != nil) != (c.status == "") || record.Status != c.status || record.Moves != c.moves {
			t.Errorf("%s: got %q in %d moves and the error %v", name, record.Status, record.Moves, err)
		}
	}
}

func TestALineIsReadAsTheActionThatItWasWrittenFrom(t *testing.T) {
	for _, action := range []games.Action{games.Move(games.West), {Verb: games.Take, Item: "a"}, {Verb: games.Drop, Item: "b"}} {
		if got := parseLine(Line(action)); got != action {
			t.Errorf("%v came back as %v", action, got)
		}
	}
}
