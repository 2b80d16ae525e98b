package render

import (
	"fmt"
	"strings"

	"warren/games"
)

// Sentence says what a board would show, for a screen reader: where the player
// is, which ways are open, and which of those they have tried.
func Sentence(style Style, view games.View) string {
	at := Coordinates(view, view.Position)
	text := fmt.Sprintf("You are at row %d, column %d.", at.Row, at.Column)
	if style.Axes {
		text = fmt.Sprintf("You are at X %d, Y %d.", at.Column, at.Row)
	}
	if view.Board == nil {
		text = fmt.Sprintf("You are at place %d.", view.Place)
	}
	if len(view.Exits) == 0 {
		return text
	}
	text += " Open: " + Directions(view.Exits) + "."
	if len(view.Tried) == 0 {
		return text + " Tried: none."
	}
	return text + " Tried: " + Directions(view.Tried) + "."
}

// Coordinates returns the row and column by which people and bots know a point of a view's
// board. They leave out any walls between cells, so one move always changes them by one.
func Coordinates(view games.View, p games.Point) games.Point {
	if view.ThinWalls {
		return games.Point{Row: p.Row / 2, Column: p.Column / 2}
	}
	return p
}

// Overview says how large a board is, and where the nearest exit in sight lies.
func Overview(view games.View) string {
	size := view.Board.Size()
	from, end := Coordinates(view, view.Position), Coordinates(view, games.Point{Row: size.Rows, Column: size.Columns})
	text := fmt.Sprintf("The map has %s and %s, counted from 0 at the north-west corner.", Count(end.Row, "row"), Count(end.Column, "column"))
	var way []string
	nearest := size.Rows + size.Columns
	for row := range size.Rows {
		for column := range size.Columns {
			point := games.Point{Row: row, Column: column}
			to := Coordinates(view, point)
			south, east := to.Row-from.Row, to.Column-from.Column
			distance := max(south, -south) + max(east, -east)
			if distance < nearest && view.Board.At(point) == games.Exit {
				nearest, way = distance, append(offset(south, games.South, games.North), offset(east, games.East, games.West)...)
			}
		}
	}
	if way == nil {
		return text
	}
	return text + " The exit lies " + strings.Join(way, " and ") + " of you."
}

func offset(cells int, forward, backward games.Direction) []string {
	switch {
	case cells > 0:
		return []string{fmt.Sprint(cells, " ", forward.Name())}
	case cells < 0:
		return []string{fmt.Sprint(-cells, " ", backward.Name())}
	}
	return nil
}
