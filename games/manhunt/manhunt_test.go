package manhunt_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/games/gametest"
	"warren/games/manhunt"
)

func xy(x, y int) games.Point { return games.Point{Row: y, Column: x} }

func newLevel(t *testing.T, investigator, target games.Point) *manhunt.Level {
	t.Helper()
	level, err := manhunt.New(investigator, target)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func viewAfter(level games.Level, moves string) games.View {
	var actions []games.Action
	for _, d := range moves {
		actions = append(actions, games.Move(games.Direction(d)))
	}
	return games.Play(level, actions).View(games.ViewOptions{})
}

func TestConformance(t *testing.T) {
	gametest.Run(t, newLevel(t, xy(0, 0), xy(9, 9)))
	gametest.Run(t, newLevel(t, xy(9, 7), xy(2, 0)))
	gametest.Run(t, newLevel(t, xy(4, 4), xy(4, 5)))
}

func TestNewNamesWhatIsWrong(t *testing.T) {
	for want, points := range map[string][2]games.Point{
		"investigator's X must be from 0 to 9, not 10": {xy(10, 0), xy(1, 1)},
		"target's Y must be from 0 to 9, not -1":       {xy(0, 0), xy(1, -1)},
		"different cells":                              {xy(3, 4), xy(3, 4)},
	} {
		if _, err := manhunt.New(points[0], points[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%v) = %v, want %q", points, err, want)
		}
	}
}

func TestHintsSettleTheColumnFirst(t *testing.T) {
	level := newLevel(t, xy(0, 0), xy(2, 1))
	for moves, want := range map[string]games.Direction{
		"": "", "n": "", "e": "e", "sss": "e", "ee": "s", "eee": "w", "ssee": "n", "ees": "",
	} {
		if v := viewAfter(level, moves); v.Hint != want || !strings.Contains(v.Message, want.Name()) {
			t.Errorf("after %q: hint %q and message %q, want %q", moves, v.Hint, v.Message, want)
		}
	}
}

func TestBoard(t *testing.T) {
	level := newLevel(t, xy(0, 0), xy(2, 1))
	for moves, want := range map[string][]string{
		"":    {"I_________", "__________"},
		"es":  {"**________", "_I________"},
		"ese": {"**________", "_*T_______"},
	} {
		if got := games.Rows(viewAfter(level, moves).Board)[:2]; !slices.Equal(got, want) {
			t.Errorf("after %q: %q, want %q", moves, got, want)
		}
	}
}

func TestViewsTellNothingBeyondTheHints(t *testing.T) {
	near, far := newLevel(t, xy(0, 5), xy(4, 0)), newLevel(t, xy(0, 5), xy(9, 9))
	const moves = "wennesswee"
	for i := range len(moves) + 1 {
		if a, b := viewAfter(near, moves[:i]), viewAfter(far, moves[:i]); !reflect.DeepEqual(a, b) {
			t.Errorf("after %q: %+v differs from %+v", moves[:i], a, b)
		}
	}
}
