package maze

import (
	"slices"
	"strings"

	"warren/games"
)

// A frame says which of the white space in and around a drawing is floor.
type frame struct {
	rows    []int // a line for each row
	margin  int   // columns of floor taken from the indent
	columns int   // margin included
}

// fit weighs the header against the drawing.
func (p *parser) fit(d drawing, key legend) (frame, error) {
	h := d.header
	f := frame{rows: p.plainRows(d), columns: d.width}
	if f.rows == nil {
		f.rows = p.drawnRows(d, key)
	}
	if len(f.rows) == h.Rows && key.spacesAreFloor() {
		f = p.widen(f, d)
	}
	swapped := len(f.rows) == h.Columns && f.columns == h.Rows
	switch {
	case len(f.rows) > games.MaxSide:
		return f, p.problem(spot{line: f.rows[games.MaxSide]}, "too many rows: the limit is %d", games.MaxSide)
	case f.columns > games.MaxSide:
		widest := slices.IndexFunc(d.rows, func(line int) bool { return len(d.symbols(p.line(line))) == d.width })
		return f, p.problem(spot{line: d.rows[widest]}, "too many columns: the limit is %d", games.MaxSide)
	case h.line == 0 || h.Size == games.Size{Rows: len(f.rows), Columns: f.columns}:
	case swapped:
		p.warn(h.line, "the header's numbers are swapped: rows come first, so it should be %d %d", len(f.rows), f.columns)
	case h.Rows > games.MaxSide:
		return f, p.problem(spot{line: h.line}, "the header gives too many rows: the limit is %d", games.MaxSide)
	case len(f.rows) < h.Rows:
		return f, p.problem(spot{line: d.last()}, "the file is cut short: the maze ends at row %d, but the header says %d rows", len(f.rows), h.Rows)
	default:
		p.warn(h.line, "the header says %d by %d, but the drawing is %d by %d; the drawing is used", h.Rows, h.Columns, len(f.rows), f.columns)
	}
	if short := p.shortRow(f, d); short > 0 {
		p.warn(short, "this is the first row with fewer than %d columns; short rows are filled with floor", f.columns)
	}
	return f, nil
}

// plainRows is the header's count of lines straight after it, or nil unless
// they hold the whole drawing and nothing else.
func (p *parser) plainRows(d drawing) []int {
	first, last := d.header.line+1, d.header.line+d.header.Rows
	if last < d.last() || last > len(p.lines) || p.countFilled(first, last) != len(d.rows) {
		return nil
	}
	rows := make([]int, d.header.Rows)
	for i := range rows {
		rows[i] = first + i
	}
	return rows
}

// drawnRows leaves out the blank lines between rows, but for those whose spaces
// spell out a whole row of floor. It warns where no header bears that out.
func (p *parser) drawnRows(d drawing, key legend) []int {
	if len(d.rows) == d.header.Rows || !key.spacesAreFloor() {
		return d.rows
	}
	var rows, kept, skipped []int
	for line := d.first(); line <= d.last(); line++ {
		switch text := p.line(line); {
		case !isBlank(text):
			rows = append(rows, line)
		case strings.HasPrefix(text, d.indent) && d.reach(text) >= d.width:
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

// widen makes up the header's columns from the spaces beside the drawing, as
// an open border needs. It adds none on the right unless the rows either spell
// them out or show that they lost their trailing spaces.
func (p *parser) widen(f frame, d drawing) frame {
	missing := d.header.Columns - d.width
	if missing <= 0 || d.header.Columns > games.MaxSide {
		return f
	}
	spaces := len(d.indent) - len(strings.TrimRight(d.indent, " "))
	wide := frame{rows: f.rows, margin: min(spaces, missing), columns: d.header.Columns}
	if wide.margin < missing && p.shortRow(wide, d) > 0 && p.shortRow(f, d) == 0 {
		return f
	}
	exact := !slices.ContainsFunc(d.rows, func(line int) bool {
		return len(d.indent)+d.reach(p.line(line)) != wide.columns
	})
	if wide.margin > 0 && !exact {
		p.warn(d.first(), "spaces at the start of every row are read as floor, to make the header's %d columns", wide.columns)
	}
	return wide
}

// shortRow is the first line that does not fill the frame, or 0.
func (p *parser) shortRow(f frame, d drawing) int {
	for _, line := range f.rows {
		if f.margin+d.reach(p.line(line)) < f.columns {
			return line
		}
	}
	return 0
}
