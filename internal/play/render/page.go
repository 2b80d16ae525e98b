package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/styled"
)

// A Page is a game as a terminal shows it: a heading, the board, and a panel
// to its side where that fits.
type Page struct {
	Title string
	Kind  games.Kind
	View  games.View
	Panel []styled.Line
	// Watched is set where the view is nobody's own, and so has no moves to count.
	Watched bool
}

const panelGap = 3

// Draw fits the page in a size. A large board scrolls with the player.
func (p Page) Draw(size styled.Size) []styled.Line {
	if p.View.Board == nil {
		return []styled.Line{styled.Text(styled.Title, p.Title).And(styled.Normal, "   "+Moves(p.View))}
	}
	room := styled.Size{Width: size.Width, Height: max(size.Height-1, 1)}
	w := windowOn(p.View, room)
	var board []styled.Line
	if p.Kind == games.Manhunt && room.Height > w.size.Rows && room.Width >= 2*w.size.Columns+4 {
		board = withAxes(p.View.Board)
	} else {
		board = w.draw(p.View.Board)
	}

	column, panelWidth := board[len(board)-1].Width()+panelGap, 0
	for _, l := range p.Panel {
		panelWidth = max(panelWidth, l.Width())
	}
	if column+panelWidth <= size.Width {
		board = styled.Beside(board, p.Panel[:min(len(p.Panel), room.Height)], column)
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

// Moves is the count that every game screen shows.
func Moves(view games.View) string {
	if view.Inventory != nil {
		return fmt.Sprintf("Moves: %d   Points: %d", view.Moves, view.Inventory.Points)
	}
	return "Moves: " + strconv.Itoa(view.Moves)
}

// Legend explains the characters of a game's board, one to a line.
func Legend(kind games.Kind) []styled.Line {
	entry := func(cell games.Cell, meaning string) styled.Line {
		return styled.Text(styled.CellRole(byte(cell)), string(rune(cell))).And(styled.Normal, " "+meaning)
	}
	switch kind {
	case games.Manhunt:
		return []styled.Line{entry(games.Investigator, "you"), entry(games.Searched, "searched"), entry(games.Unsearched, "not searched")}
	case games.World:
		return []styled.Line{entry(games.Player, "you"), entry(games.Trail, "visited"), entry(games.Unseen, "unknown")}
	}
	return []styled.Line{entry(games.Player, "you"), entry(games.Exit, "exit"), entry(games.Trail, "your trail")}
}

// Directions lists directions in words: "north, east and west".
func Directions(directions []games.Direction) string {
	names := make([]string, len(directions))
	for i, d := range directions {
		names[i] = d.Name()
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// Count puts a number before a noun that takes -s in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Seconds spells a playing time: "7.3 s", or from a minute on, "2:07".
func Seconds(seconds float64) string {
	if seconds < 60 {
		return fmt.Sprintf("%.1f s", seconds)
	}
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}
