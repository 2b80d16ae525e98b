// Package render presents a game's view: as a board for a terminal, as sentences for
// a screen reader, or as JSON for a bot. Its table of styles holds each game's words
// and legend.
package render

import (
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/styled"
)

// Board draws the whole board, for output that scrolls. It returns nil if the game
// has no board.
func Board(style Style, view games.View) []styled.Line {
	if view.Board == nil {
		return nil
	}
	if style.Axes {
		return withAxes(view.Board)
	}
	return window{size: view.Board.Size(), cellWidth: 1}.draw(view.Board)
}

// A window is the part of a board that is shown.
type window struct {
	corner    games.Point
	size      games.Size
	cellWidth int
}

// windowOn returns the part of the board that fits in a space, with the player as
// near to its middle as possible. Cells are two columns wide, so that they look
// square, unless the board fits only with cells of one column.
func windowOn(view games.View, space styled.Size) window {
	whole := view.Board.Size()
	w := window{cellWidth: 2}
	if whole.Columns*2 > space.Width && whole.Columns <= space.Width {
		w.cellWidth = 1
	}
	w.size = games.Size{
		Rows:    min(whole.Rows, max(space.Height, 1)),
		Columns: min(whole.Columns, max(space.Width/w.cellWidth, 1)),
	}
	w.corner = games.Point{
		Row:    min(max(view.Position.Row-w.size.Rows/2, 0), whole.Rows-w.size.Rows),
		Column: min(max(view.Position.Column-w.size.Columns/2, 0), whole.Columns-w.size.Columns),
	}
	return w
}

// beyond returns the directions in which the board continues outside the window.
func (w window) beyond(whole games.Size) []games.Direction {
	far := games.Point{Row: w.corner.Row + w.size.Rows - 1, Column: w.corner.Column + w.size.Columns - 1}
	var sides []games.Direction
	for i, edge := range [4]games.Point{w.corner, far, far, w.corner} {
		if side := games.Directions()[i]; whole.Contains(edge.Toward(side)) {
			sides = append(sides, side)
		}
	}
	return sides
}

// rowsAround is spare capacity for the rows that callers add: a heading, two notices
// and the prompt.
const rowsAround = 4

// draw returns the window's rows. It runs for every move, so all the rows share one
// string and one slice of spans.
func (w window) draw(board games.Board) []styled.Line {
	role, width := styled.Cells, w.size.Columns*w.cellWidth
	if w.cellWidth == 2 {
		role = styled.WideCells
	}
	var text strings.Builder
	text.Grow(w.size.Rows * width)
	rows, spans := make([]styled.Line, w.size.Rows, w.size.Rows+rowsAround), make(styled.Line, w.size.Rows)
	var buffer [2 * games.MaxSide]byte
	for r := range rows {
		row := buffer[:0]
		for c := range w.size.Columns {
			cell := board.At(games.Point{Row: w.corner.Row + r, Column: w.corner.Column + c})
			row = append(row, byte(cell))
			if w.cellWidth == 2 {
				row = append(row, secondHalf(cell))
			}
		}
		text.Write(row)
		spans[r] = styled.Span{Role: role, Text: text.String()[r*width:]}
		rows[r] = spans[r : r+1 : r+1]
	}
	return rows
}

// secondHalf returns the character that pads a cell to two columns.
func secondHalf(cell games.Cell) byte {
	if cell == games.Wall {
		return byte(cell)
	}
	return ' '
}

// Crowd is a cell with several other players on it.
const Crowd games.Cell = '&'

// Mark returns the cell that shows another player. It is their initial, in lower
// case so that it cannot be mistaken for one of a game's own cells.
func Mark(name string) games.Cell {
	if initial := name[0] | ' '; initial >= 'a' && initial <= 'z' {
		return games.Cell(initial)
	}
	return '@'
}

// withAxes draws the whole board with its columns and rows numbered as X and Y.
func withAxes(board games.Board) []styled.Line {
	size := board.Size()
	heading := styled.Text(styled.Data, "  X")
	for column := range size.Columns {
		heading = heading.And(styled.Data, " "+strconv.Itoa(column))
	}
	lines := []styled.Line{heading}
	for row, cells := range (window{size: size, cellWidth: 2}).draw(board) {
		label := "  "
		if row == 0 {
			label = "Y "
		}
		lines = append(lines, append(styled.Text(styled.Data, label+strconv.Itoa(row)+" "), cells...))
	}
	return lines
}
