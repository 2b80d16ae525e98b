package render

import (
	"warren/games"
	"warren/internal/line"
)

// Place is a world's description, and the items that lie there.
func Place(view games.View, width int) []line.Line {
	lines := line.Prose(line.Normal, view.Message, width)
	if view.Inventory != nil && view.Status == games.Playing {
		for _, item := range view.Inventory.Here {
			lines = append(lines, line.Prose(line.Hint, item.Text, width)...)
		}
	}
	return lines
}

// Carried lists what the player carries.
func Carried(view games.View) []line.Line {
	if view.Inventory == nil || len(view.Inventory.Carried) == 0 {
		return []line.Line{line.Text(line.Normal, "You are carrying nothing.")}
	}
	var lines []line.Line
	for _, item := range view.Inventory.Carried {
		lines = append(lines, line.Text(line.Normal, item.Text))
	}
	return lines
}
