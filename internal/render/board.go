// Package render shows a game's view to a player.
package render

import (
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/line"
)

// Board draws a whole board for a pipe: a maze or world in the characters of a
// level file, a manhunt with its axes.
func Board(kind games.Kind, view games.View) []line.Line {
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
func windowOn(view games.View, room line.Size) window {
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

func (w window) draw(board games.Board) []line.Line {
	rows := make([]line.Line, w.size.Rows)
	for r := range rows {
		rows[r] = w.drawRow(board, w.corner.Row+r)
	}
	return rows
}

// drawRow makes one span of each run of cells in the same role.
func (w window) drawRow(board games.Board, row int) line.Line {
	var text strings.Builder
	text.Grow(w.size.Columns * w.cellWidth)
	spans := make(line.Line, 0, w.size.Columns/2+2)
	role, start := line.Data, 0
	for column := w.corner.Column; column < w.corner.Column+w.size.Columns; column++ {
		cell := board.At(games.Point{Row: row, Column: column})
		if next := roleOf(cell); next != role {
			spans = spans.And(role, text.String()[start:])
			role, start = next, text.Len()
		}
		text.WriteByte(byte(cell))
		if w.cellWidth == 2 {
			text.WriteByte(secondHalf(cell))
		}
	}
	return spans.And(role, text.String()[start:])
}

func secondHalf(cell games.Cell) byte {
	if cell == games.Wall {
		return byte(cell)
	}
	return ' '
}

func roleOf(cell games.Cell) line.Role {
	switch cell {
	case games.Wall:
		return line.Wall
	case games.Player, games.Investigator:
		return line.Player
	case games.Trail, games.Searched:
		return line.Trail
	case games.Exit, games.Target:
		return line.Goal
	case games.Unseen, games.Unsearched:
		return line.Quiet
	case games.Floor:
		return line.Data
	}
	return line.Rival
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
func withAxes(board games.Board) []line.Line {
	size := board.Size()
	heading := line.Text(line.Data, "  X")
	for column := range size.Columns {
		heading = heading.And(line.Data, " "+strconv.Itoa(column))
	}
	lines := []line.Line{heading}
	for row, cells := range (window{size: size, cellWidth: 2}).draw(board) {
		label := "  "
		if row == 0 {
			label = "Y "
		}
		lines = append(lines, append(line.Text(line.Data, label+strconv.Itoa(row)+" "), cells...))
	}
	return lines
}
