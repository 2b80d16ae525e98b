package leveltool

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/text/styled"
)

// writeSolution prints a shortest solution as arrows on the map. It lists the
// actions if there is no map, or if some of the actions are not moves.
func writeSolution(out io.Writer, level games.Level) {
	actions := level.Solve()
	end := games.Play(level, actions).View(games.ViewOptions{})
	if end.Board != nil {
		fmt.Fprintln(out, drawRoute(level, actions, end))
	}
	if end.Board == nil || slices.ContainsFunc(actions, func(a games.Action) bool { return !a.IsMove() }) {
		for i, action := range actions {
			fmt.Fprintf(out, "%4d. %s\n", i+1, formatAction(action))
		}
	}
}

// drawRoute draws the moves as arrows on the board of the game's final view.
func drawRoute(level games.Level, actions []games.Action, end games.View) string {
	arrows := map[games.Direction]byte{games.North: '^', games.East: '>', games.South: 'v', games.West: '<'}
	cells := []byte(strings.Join(games.Rows(end.Board), "\n"))
	mark := func(p games.Point, symbol byte) { cells[p.Row*(level.Size().Columns+1)+p.Column] = symbol }

	start := level.Start().View(games.ViewOptions{}).Position
	at, stride := start, 1
	if end.ThinWalls {
		stride = 2
	}
	for _, action := range actions {
		if !action.IsMove() {
			continue
		}
		for range stride {
			mark(at, arrows[action.Direction])
			at = at.Toward(action.Direction)
		}
	}
	mark(start, 'S')
	mark(at, 'E')
	return string(cells)
}

func formatAction(action games.Action) string {
	verbs := map[games.Verb]string{games.Go: "go", games.Take: "take", games.Drop: "drop"}
	return verbs[action.Verb] + " " + action.Direction.Name() + styled.Clean(action.Item)
}
