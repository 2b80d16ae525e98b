package controls

import (
	"slices"

	"warren/internal/play/render"
	"warren/internal/text/styled"
)

func helpRow(key, meaning string) styled.Line {
	return styled.Text(styled.Key, key).And(styled.Normal, meaning)
}

// Help lists what can be typed in a game, for the help command.
func Help(style render.Style) []styled.Line {
	rows := []styled.Line{
		helpRow("  n e s w", "Move; so do north, up, nnee and the arrow keys"),
		helpRow("  map, look", "Show the map; say again where you are"),
	}
	if style.Corridors {
		rows = append(rows, helpRow("  Shift+arrow", "Run to the next junction"))
	}
	if shortcuts := style.Shortcuts; len(shortcuts) > 0 {
		keys := "  " + shortcuts[0].Key + " to " + shortcuts[len(shortcuts)-1].Key
		rows = append(rows, helpRow(keys, "Choose from the "+style.Prompt+" menu"))
	}
	if style.Items {
		rows = append(rows, helpRow("  take, drop ITEM", "Name it by a word or its letter, or say all"),
			helpRow("  examine THING", "Look closely (also x)"), helpRow("  inventory, score", "List what you carry (also i); count its points"))
	}
	return rows
}

// Expects returns a game screen's [session.Screen.Expects].
func Expects(style render.Style) string {
	if style.Items {
		return "VERB"
	}
	return ""
}

// Panel returns the legend and the keys that are shown beside the board of a game
// that is played alone.
func Panel(style render.Style) []styled.Line {
	keys := styled.Table([]styled.Line{helpRow("arrows", "move"), helpRow("n e s w", "then Enter"), helpRow("q", "leave")})
	if style.Corridors {
		keys = slices.Insert(keys, 1, styled.Text(styled.Quiet, "with Shift, run"))
	}
	if len(style.Shortcuts) > 0 {
		keys = append(shortcutMenu(style), styled.Text(styled.Quiet, "Arrow keys "+style.Prompt+" too"))
	}
	return slices.Concat(render.Legend(style), []styled.Line{nil}, keys)
}

func shortcutMenu(style render.Style) []styled.Line {
	rows := make([]styled.Line, len(style.Shortcuts))
	for i, shortcut := range style.Shortcuts {
		rows[i] = helpRow(shortcut.Key, " "+shortcut.Label)
	}
	return rows
}

// inOneLine joins the rows of a legend or a menu with commas.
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

// Heading returns the first row of a table.
func Heading(titles ...string) styled.Line {
	var heading styled.Line
	for _, title := range titles {
		heading = heading.And(styled.Title, title)
	}
	return heading
}
