// Package render shows a game's view to a player.
package render

import (
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/styled"
)

// Board draws a whole board for a pipe: a maze or world in the characters of a
// level file, a manhunt with its axes.
func Board(kind games.Kind, view games.View) []styled.Line {
	if view.Board == nil {
		return nil
	}
	if kind == games.Manhunt {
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

// windowOn keeps the player in the middle of a board too large for the room.
// Cells are two columns wide, and so square, unless only narrow ones would fit.
func windowOn(view games.View, room styled.Size) window {
	whole := view.Board.Size()
	w := window{cellWidth: 2}
	if whole.Columns*2 > room.Width && whole.Columns <= room.Width {
		w.cellWidth = 1
	}
	w.size = games.Size{
		Rows:    min(whole.Rows, max(room.Height, 1)),
		Columns: min(whole.Columns, max(room.Width/w.cellWidth, 1)),
	}
	w.corner = games.Point{
		Row:    min(max(view.Position.Row-w.size.Rows/2, 0), whole.Rows-w.size.Rows),
		Column: min(max(view.Position.Column-w.size.Columns/2, 0), whole.Columns-w.size.Columns),
	}
	return w
}

// beyond names the sides on which the board goes on out of sight.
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

// rowsAround is room for a heading, two notices and the prompt.
const rowsAround = 4

// draw makes all the rows in three allocations, since it runs for every move.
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
			if row = append(row, byte(cell)); w.cellWidth == 2 {
				row = append(row, secondHalf(cell))
			}
		}
		text.Write(row)
		spans[r] = styled.Span{Role: role, Text: text.String()[r*width:]}
		rows[r] = spans[r : r+1 : r+1]
	}
	return rows
}

func secondHalf(cell games.Cell) byte {
	if cell == games.Wall {
		return byte(cell)
	}
	return ' '
}

// Crowd is a cell with several other players on it.
const Crowd games.Cell = '&'

// Mark is the cell that shows another player: their initial, in lower case so
// that it is no cell of a game's own.
func Mark(name string) games.Cell {
	if initial := name[0] | ' '; initial >= 'a' && initial <= 'z' {
		return games.Cell(initial)
	}
	return '@'
}

// withAxes labels X and Y, since courses disagree on which is the column.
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
