package picture

import "reflect"

const (
	// span is the side of the square around the focus in which a browser's cells are kept up to
	// date. The browser shows no more than that.
	span = 96
	// maxCells is the most changed cells that are listed. More mean another board, which is sent whole.
	maxCells = 200
)

// A Change is what a browser is sent when its picture changes. The zero Change removes the picture.
type Change struct {
	// Board replaces the whole board, with one string for each row. Span comes with it, and is the
	// most rows and columns, around the focus, that may be shown.
	Board []string `json:"board,omitzero"`
	Span  int      `json:"span,omitzero"`
	// Cells lists the cells that changed, each as a row, a column and a character code.
	Cells [][3]int `json:"cells,omitzero"`
	Scene *Scene   `json:"scene,omitzero"`
}

// A Copy is what one browser has been sent. The zero Copy assumes nothing about what it shows.
type Copy struct {
	known bool
	rows  [][]byte // nil if there is no picture
	scene Scene
}

// Update returns the change that makes the browser show p, or no picture if p is nil. It returns
// nil if the browser shows that already.
func (c *Copy) Update(p *Picture) *Change {
	if p == nil {
		upToDate := c.known && c.rows == nil
		if *c = (Copy{known: true}); upToDate {
			return nil
		}
		return &Change{}
	}
	if len(c.rows) != p.Rows || len(c.rows[0]) != p.Columns {
		return c.replace(p)
	}
	cells := c.patch(p)
	switch {
	case len(cells) > maxCells:
		return c.replace(p)
	case cells == nil && reflect.DeepEqual(c.scene, p.Scene):
		return nil
	}
	c.scene = p.Scene
	return &Change{Cells: cells, Scene: &p.Scene}
}

// replace copies the whole of p.
func (c *Copy) replace(p *Picture) *Change {
	*c = Copy{known: true, rows: make([][]byte, p.Rows), scene: p.Scene}
	board := make([]string, p.Rows)
	for row := range c.rows {
		cells := make([]byte, p.Columns)
		for column := range cells {
			cells[column] = p.Cell(Point{row, column})
		}
		c.rows[row], board[row] = cells, string(cells)
	}
	return &Change{Board: board, Span: span, Scene: &p.Scene}
}

// patch copies the cells around p's focus, and returns those that changed.
func (c *Copy) patch(p *Picture) (changed [][3]int) {
	top, bottom := around(p.Focus[0], p.Rows)
	left, right := around(p.Focus[1], p.Columns)
	for row := top; row < bottom; row++ {
		for column := left; column < right; column++ {
			if cell := p.Cell(Point{row, column}); cell != c.rows[row][column] {
				c.rows[row][column] = cell
				changed = append(changed, [3]int{row, column, int(cell)})
			}
		}
	}
	return changed
}

// around returns the span of a side's cells that has focus as near to its middle as possible.
func around(focus, side int) (from, to int) {
	from = max(min(focus-span/2, side-span), 0)
	return from, min(from+span, side)
}
