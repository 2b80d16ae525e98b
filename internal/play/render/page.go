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

// Draw clears a sheet, and lays the page out on it to fit a size. A large board scrolls with the player.
func (p Page) Draw(sheet *styled.Sheet, size styled.Size) []styled.Line {
	sheet.Clear()
	if p.Pictured || p.View.Board == nil {
		p.drawHeading(sheet, styled.Flowing)
		sheet.EndLine()
		return sheet.Lines()
	}
	space := styled.Size{Width: size.Width, Height: max(size.Height-1, 1)}
	w := windowOn(p.View, p.Style, space)
	p.drawHeading(sheet, size.Width)
	if sides := w.beyond(p.View.Board.Size()); sides != nil {
		more, left := "   More to the "+Directions(sides), max(size.Width-sheet.Width(), 0)
		if len(more) > left {
			more = "   (scrolls)"
		}
		sheet.Add(styled.Quiet, more[:min(len(more), left)])
	}
	sheet.EndLine()

	panel := p.Panel[:min(len(p.Panel), space.Height)]
	if slices.ContainsFunc(p.Panel, func(l styled.Line) bool { return w.width()+panelGap+l.Width() > size.Width }) {
		panel = nil
	}
	w.draw(sheet, p.View.Board, panel)
	return sheet.Lines()
}

func (p Page) drawHeading(sheet *styled.Sheet, width int) {
	moves := make([]byte, 0, 64)
	if !p.Watched {
		moves = appendMoves(append(moves, "   "...), p.View)
	}
	sheet.Add(styled.Title, styled.Shorten(p.Title, max(width-len(moves), 4)))
	if len(moves) > 0 {
		sheet.AddBytes(styled.Normal, moves)
	}
}

// Moves formats the count of moves, and of points if the game has them.
func Moves(view games.View) string { return string(appendMoves(make([]byte, 0, 64), view)) }

func appendMoves(text []byte, view games.View) []byte {
	text = strconv.AppendInt(append(text, "Moves: "...), int64(view.Moves), 10)
	if view.Inventory != nil {
		text = strconv.AppendInt(append(text, "   Points: "...), int64(view.Inventory.Points), 10)
	}
	return text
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
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Seconds formats a playing time: "7.3 s", or from a minute on, "2:07".
func Seconds(seconds float64) string {
	if seconds < 60 {
		return fmt.Sprintf("%.1f s", seconds)
	}
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}
