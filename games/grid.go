package games

// MaxSide is the most rows, and the most columns, that a level may have.
const MaxSide = 200

// A Point is a cell's position, counted from 0 at the north-west corner.
type Point struct {
	Row, Column int
}

// Toward returns the neighbouring point, which may be off the grid.
func (p Point) Toward(d Direction) Point {
	switch d {
	case North:
		p.Row--
	case East:
		p.Column++
	case South:
		p.Row++
	case West:
		p.Column--
	}
	return p
}

// Size is the number of rows and columns in a grid.
type Size struct {
	Rows, Columns int
}

// Contains reports whether p is on the grid.
func (s Size) Contains(p Point) bool {
	return p.Row >= 0 && p.Row < s.Rows && p.Column >= 0 && p.Column < s.Columns
}

// Index returns the number of p's cell, counting row by row from 0.
func (s Size) Index(p Point) int {
	return p.Row*s.Columns + p.Column
}
