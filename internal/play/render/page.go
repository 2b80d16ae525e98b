package render

import (
	"fmt"
	"slices"
	"strconv"

	"warren/games"
	"warren/internal/text/styled"
)

// A Page is a game as a screen shows it: a heading, the board, and a panel
// to its side where that fits.
type Page struct {
	Title string
	Style Style
	View  games.View
	Panel []styled.Line
	// Watched is true if the view belongs to no player, so that there are no moves to show.
	Watched bool
	// Steered is true if the arrow keys move the player.
	Steered bool
	// Pictured is true if the client paints the board from [Page.Picture], so Draw leaves it out.
	Pictured bool
}

const panelGap = 3

// Draw lays the page out to fit a size. A large board scrolls with the player.
func (p Page) Draw(size styled.Size) []styled.Line {
	switch {
	case p.Pictured && p.Watched:
		return []styled.Line{styled.Text(styled.Title, p.Title)}
	case p.Pictured || p.View.Board == nil:
		return []styled.Line{styled.Text(styled.Title, p.Title).And(styled.Normal, "   "+Moves(p.View))}
	}
	space := styled.Size{Width: size.Width, Height: max(size.Height-1, 1)}
	w := windowOn(p.View, space)
	var board []styled.Line
	if p.Style.Axes && space.Height > w.size.Rows && space.Width >= 2*w.size.Columns+4 {
		board = withAxes(p.View.Board)
	} else {
		board = w.draw(p.View.Board)
	}

	column, panelWidth := board[len(board)-1].Width()+panelGap, 0
	for _, l := range p.Panel {
		panelWidth = max(panelWidth, l.Width())
	}
	if column+panelWidth <= size.Width {
		board = styled.Beside(board, p.Panel[:min(len(p.Panel), space.Height)], column)
	}

	moves := "   " + Moves(p.View)
	if p.Watched {
		moves = ""
	}
	heading := styled.Text(styled.Title, styled.Shorten(p.Title, max(size.Width-len(moves), 4))).And(styled.Normal, moves)
	if sides := w.beyond(p.View.Board.Size()); sides != nil {
		more := "   More to the " + Directions(sides)
		if heading.Width()+len(more) > size.Width {
			more = "   (scrolls)"
		}
		heading = heading.And(styled.Quiet, more[:min(len(more), max(size.Width-heading.Width(), 0))])
	}
	return slices.Insert(board, 0, heading)
}

// Moves formats the count of moves, and of points if the game has them.
func Moves(view games.View) string {
	if view.Inventory != nil {
		return fmt.Sprintf("Moves: %d   Points: %d", view.Moves, view.Inventory.Points)
	}
	return "Moves: " + strconv.Itoa(view.Moves)
}

// Legend explains the cells of a game's board, one to a line.
func Legend(style Style) []styled.Line {
	lines := make([]styled.Line, len(style.Legend))
	for i, entry := range style.Legend {
		lines[i] = styled.Text(styled.CellRole(byte(entry.Cell)), string(rune(entry.Cell))).And(styled.Normal, " "+entry.Meaning)
	}
	return lines
}

// Directions lists directions in words: "north, east and west".
func Directions(directions []games.Direction) string {
	names := make([]string, len(directions))
	for i, d := range directions {
		names[i] = d.Name()
	}
	return styled.List(names, "and")
}

// Count formats a number with a noun, as in "1 move" or "2 moves".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Seconds formats a playing time: "7.3 s", or from a minute on, "2:07".
func Seconds(seconds float64) string {
	if seconds < 60 {
		return fmt.Sprintf("%.1f s", seconds)
	}
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}
