package render

import (
	"warren/games"
	"warren/internal/text/styled"
)

// Place returns the description of where the player is, and the items that lie there.
func Place(view games.View, width int) []styled.Line {
	lines := styled.Prose(styled.Normal, view.Message, width)
	if view.Inventory != nil && view.Status == games.Playing {
		for _, item := range view.Inventory.Here {
			lines = append(lines, styled.Prose(styled.Hint, item.Text, width)...)
		}
	}
	return lines
}

// Carried lists what the player carries.
func Carried(view games.View) []styled.Line {
	if view.Inventory == nil || len(view.Inventory.Carried) == 0 {
		return []styled.Line{styled.Text(styled.Normal, "You are carrying nothing.")}
	}
	var lines []styled.Line
	for _, item := range view.Inventory.Carried {
		lines = append(lines, styled.Text(styled.Normal, item.Text))
	}
	return lines
}
