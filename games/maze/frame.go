package maze

import (
	"slices"
	"strings"

	"warren/games"
)

// A frame is the rectangle of the file that becomes the maze. It decides which of
// the white space in and around the drawing counts as floor.
type frame struct {
	rows    []int // the line number of each row
	margin  int   // columns of floor taken from the indent
	columns int   // including the margin
}

// fitFrame chooses the frame by comparing the header's size with the drawing. If
// they disagree, the drawing wins with a warning, unless the file looks cut short.
func (p *parser) fitFrame(d drawing, used legend) (frame, error) {
	h := d.header
	f := frame{rows: p.rowsByHeader(d), columns: d.width}
	if f.rows == nil {
		f.rows = p.rowsByDrawing(d, used)
	}
	if len(f.rows) == h.Rows && used.spacesAreFloor() {
		f = p.widen(f, d)
	}
	swapped := len(f.rows) == h.Columns && f.columns == h.Rows
	switch {
	case len(f.rows) > games.MaxSide:
		return f, p.problem(location{line: f.rows[games.MaxSide]}, "too many rows: the limit is %d", games.MaxSide)
	case f.columns > games.MaxSide:
		widest := slices.IndexFunc(d.rows, func(line int) bool { return len(d.symbols(p.line(line))) == d.width })
		return f, p.problem(location{line: d.rows[widest]}, "too many columns: the limit is %d", games.MaxSide)
	case h.line == 0 || h.Size == games.Size{Rows: len(f.rows), Columns: f.columns}:
	case swapped:
		p.warn(h.line, "the header's numbers are swapped: rows come first, so it should be %d %d", len(f.rows), f.columns)
	case h.Rows > games.MaxSide:
		return f, p.problem(location{line: h.line}, "the header gives too many rows: the limit is %d", games.MaxSide)
	case len(f.rows) < h.Rows:
		return f, p.problem(location{line: d.last()}, "the file is cut short: the maze ends at row %d, but the header says %d rows", len(f.rows), h.Rows)
	default:
		p.warn(h.line, "the header says %d by %d, but the drawing is %d by %d; the drawing is used", h.Rows, h.Columns, len(f.rows), f.columns)
	}
	if short := p.firstShortRow(f, d); short > 0 {
		p.warn(short, "this is the first row with fewer than %d columns; short rows are filled with floor", f.columns)
	}
	return f, nil
}

// rowsByHeader returns the lines directly below the header, as many as the header
// says. It returns nil unless those lines hold the whole drawing and no other text.
func (p *parser) rowsByHeader(d drawing) []int {
	first, last := d.header.line+1, d.header.line+d.header.Rows
	if last < d.last() || last > len(p.lines) || p.countNonBlank(first, last) != len(d.rows) {
		return nil
	}
	rows := make([]int, d.header.Rows)
	for i := range rows {
		rows[i] = first + i
	}
	return rows
}

// rowsByDrawing returns the drawing's lines. It skips a blank line between rows,
// unless the line has enough spaces to be a whole row of floor. It warns of such a
// guess if the header does not confirm it.
func (p *parser) rowsByDrawing(d drawing, used legend) []int {
	if len(d.rows) == d.header.Rows || !used.spacesAreFloor() {
		return d.rows
	}
	var rows, kept, skipped []int
	for line := d.first(); line <= d.last(); line++ {
		switch text := p.line(line); {
		case !isBlank(text):
			rows = append(rows, line)
		case strings.HasPrefix(text, d.indent) && d.cellsInLine(text) >= d.width:
			rows, kept = append(rows, line), append(kept, line)
		default:
			skipped = append(skipped, line)
		}
	}
	if len(rows) == d.header.Rows {
		return rows
	}
	if len(kept) > 0 {
		p.warn(kept[0], "this line of spaces is read as a row of floor; a header with the right size would make that certain")
	}
	if doubleSpaced := len(skipped) >= len(rows)-1 && len(skipped) > 1; len(skipped) > 0 && !doubleSpaced {
		p.warn(skipped[0], "this blank line is skipped; to make it a row of floor, count it in a header")
	}
	return rows
}

// widen counts spaces beside the drawing as floor, to reach the header's number of
// columns. A maze with an open border needs this. It adds columns on the right only
// if the rows have those spaces, or if their uneven lengths show that trailing
// spaces were stripped.
func (p *parser) widen(f frame, d drawing) frame {
	missing := d.header.Columns - d.width
	if missing <= 0 || d.header.Columns > games.MaxSide {
		return f
	}
	spaces := len(d.indent) - len(strings.TrimRight(d.indent, " "))
	wide := frame{rows: f.rows, margin: min(spaces, missing), columns: d.header.Columns}
	if wide.margin < missing && p.firstShortRow(wide, d) > 0 && p.firstShortRow(f, d) == 0 {
		return f
	}
	exact := !slices.ContainsFunc(d.rows, func(line int) bool {
		return len(d.indent)+d.cellsInLine(p.line(line)) != wide.columns
	})
	if wide.margin > 0 && !exact {
		p.warn(d.first(), "spaces at the start of every row are read as floor, to make the header's %d columns", wide.columns)
	}
	return wide
}

// firstShortRow returns the first line that does not fill the frame, or 0 if all do.
func (p *parser) firstShortRow(f frame, d drawing) int {
	for _, line := range f.rows {
		if f.margin+d.cellsInLine(p.line(line)) < f.columns {
			return line
		}
	}
	return 0
}
