// Package render presents a game's view: as a board for a terminal, as sentences for
// a screen reader, or as JSON for a bot. Its table of styles holds each game's words
// and legend.
package render

import (
	"strconv"

	"warren/games"
	"warren/internal/text/styled"
)

// Board draws the whole board, for output that scrolls. It returns nil if the game
// has no board.
func Board(style Style, view games.View) []styled.Line {
	if view.Board == nil {
		return nil
	}
	w := window{size: view.Board.Size(), cellWidth: 1}
	if style.Axes {
		w.cellWidth, w.axes = 2, true
	}
	var sheet styled.Sheet
	w.draw(&sheet, view.Board, nil)
	return sheet.Lines()
}

// A window is the part of a board that is shown.
type window struct {
	corner    games.Point
	size      games.Size
	cellWidth int
	// axes numbers the columns and rows as X and Y. It needs the whole board, with cells of two columns.
	axes bool
}

// axisWidth is the width of the numbers on the left of a board that has axes.
const axisWidth = len("Y 0 ")

// windowOn returns the part of the board that fits in a space, with the player as
// near to its middle as possible. Cells are two columns wide, so that they look
// square, unless the board fits only with cells of one column.
func windowOn(view games.View, style Style, space styled.Size) window {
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
	w.axes = style.Axes && space.Height > w.size.Rows && space.Width >= 2*w.size.Columns+axisWidth
	return w
}

// width returns the columns that the window takes on a screen.
func (w window) width() int {
	if w.axes {
		return axisWidth + w.size.Columns*w.cellWidth
	}
	return w.size.Columns * w.cellWidth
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

// panelGap is the space between a board and the panel beside it.
const panelGap = 3

// draw writes the window's rows on a sheet, with a panel beside them.
func (w window) draw(sheet *styled.Sheet, board games.Board, panel []styled.Line) {
	top := 0
	if w.axes {
		top = -1
	}
	for i := range max(w.size.Rows-top, len(panel)) {
		if row := top + i; row < 0 {
			w.drawColumnNumbers(sheet)
		} else if row < w.size.Rows {
			w.drawRow(sheet, board, row)
		}
		if i < len(panel) {
			sheet.AddAt(w.width()+panelGap, panel[i])
		}
		sheet.EndLine()
	}
}

func (w window) drawColumnNumbers(sheet *styled.Sheet) {
	text := append(make([]byte, 0, 64), "  X"...)
	for column := range w.size.Columns {
		text = strconv.AppendInt(append(text, ' '), int64(column), 10)
	}
	sheet.AddBytes(styled.Data, text)
}

func (w window) drawRow(sheet *styled.Sheet, board games.Board, row int) {
	text := make([]byte, 0, 2*games.MaxSide)
	if w.axes {
		label := "  "
		if row == 0 {
			label = "Y "
		}
		sheet.AddBytes(styled.Data, append(strconv.AppendInt(append(text, label...), int64(row), 10), ' '))
	}
	role := styled.Cells
	if w.cellWidth == 2 {
		role = styled.WideCells
	}
	for column := range w.size.Columns {
		cell := board.At(games.Point{Row: w.corner.Row + row, Column: w.corner.Column + column})
		text = append(text, byte(cell))
		if w.cellWidth == 2 {
			text = append(text, secondHalf(cell))
		}
	}
	sheet.AddBytes(role, text)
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
