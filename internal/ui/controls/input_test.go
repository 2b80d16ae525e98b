package controls_test

import (
	"testing"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/ui/controls"
)

func TestALineIsMovesOnlyIfAllOfItIs(t *testing.T) {
	for _, test := range []struct {
		kind        games.Kind
		input, want string
	}{
		{games.Maze, "nnee", "nnee"},
		{games.Maze, "N n  E,e", "nnee"},
		{games.Maze, "North right down WEST sw", "neswsw"},
		{games.Maze, "nnxe", ""},
		{games.Maze, "n e please", ""},
		{games.Maze, "1", ""},
		{games.Manhunt, "1 2 3 4 up", "neswn"},
		{games.Manhunt, "7", ""},
	} {
		got := ""
		for _, action := range controls.Actions(render.DefaultStyles().Of(test.kind), test.input) {
			got += string(action.Direction)
		}
		if got != test.want {
			t.Errorf("%q in a %s is %q, want %q", test.input, test.kind, got, test.want)
		}
	}
}
