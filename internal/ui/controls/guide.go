package controls

import (
	"slices"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

func entry(key, meaning string) styled.Line {
	return styled.Text(styled.Key, key).And(styled.Normal, meaning)
}

// Help lists the words of a game, for the help command.
func Help(kind games.Kind) []styled.Line {
	rows := []styled.Line{
		entry("  n e s w", "Move; so do north, up and the like, and the arrow keys"),
		entry("  nnee", "Make several moves"),
		entry("  map", "Show the map"),
		entry("  look", "Say again where you are"),
	}
	if kind == games.Manhunt {
		rows = append(rows, entry("  1 to 6", "Choose from the search menu"))
	}
	if kind == games.World {
		rows = append(rows, entry("  take LETTER", "Pick an item up (also t)"), entry("  drop LETTER", "Put it down"),
			entry("  inventory", "List what you carry (also i)"))
	}
	return rows
}

var (
	searchMenuRows = []styled.Line{
		entry("1", " north"), entry("2", " east"), entry("3", " south"), entry("4", " west"),
		entry("5", " show the map"), entry("6", " exit"),
	}
	mazePanel = slices.Concat(render.Legend(games.Maze), []styled.Line{nil},
		styled.Table([]styled.Line{entry("arrows", "move"), entry("n e s w", "then Enter"), entry("q", "leave")}))
	manhuntPanel = slices.Concat(render.Legend(games.Manhunt), []styled.Line{nil}, searchMenuRows,
		[]styled.Line{styled.Text(styled.Quiet, "Arrow keys search too")})
)

// Panel is what stands beside the board of a game played alone.
func Panel(kind games.Kind) []styled.Line {
	if kind == games.Manhunt {
		return manhuntPanel
	}
	return mazePanel
}

// inOneLine joins the rows of a legend or menu.
func inOneLine(rows []styled.Line) styled.Line {
	var joined styled.Line
	for i, row := range rows {
		if i > 0 {
			joined = joined.And(styled.Normal, ", ")
		}
		joined = append(joined, row...)
	}
	return joined
}
