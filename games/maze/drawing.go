package maze

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A drawing is the part of a file that shows the maze, without the header, the
// title above it or the notes below it.
type drawing struct {
	header header
	rows   []int  // the numbers of its lines that are not blank
	indent string // the white space that all the rows begin with
	width  int    // of the longest row, without indent and trailing white space
	roles  map[rune]role
	spaced bool // a space parts each symbol from the next, and is not a cell
	// advice says which symbols to use. It is empty for Warren's own symbols, whose
	// advice depends on the mistake.
	advice string
}

func (d drawing) first() int { return d.rows[0] }
func (d drawing) last() int  { return d.rows[len(d.rows)-1] }

// symbols returns a line's characters, without the indent and trailing white space.
func (d drawing) symbols(line string) []rune {
	symbols := []rune(strings.TrimPrefix(trimEnd(line), d.indent))
	if d.spaced {
		return everySecond(symbols)
	}
	return symbols
}

// locate returns the place in the file of a line's symbol number i, counted from 0.
func (d drawing) locate(line, i int) location {
	if d.spaced {
		i *= 2
	}
	return location{line, len(d.indent) + i + 1}
}

// cellsInLine returns how many cells a line has if its trailing spaces count as floor.
func (d drawing) cellsInLine(line string) int {
	line = strings.TrimPrefix(line, d.indent)
	drawn := trimEnd(line)
	tail := line[len(drawn):]
	cells := utf8.RuneCountInString(drawn) + len(tail) - len(strings.TrimLeft(tail, " "))
	if d.spaced {
		return (cells + 1) / 2
	}
	return cells
}

// findDrawing works out which lines of the file are the maze, and reads the header
// and the title above them.
func (p *parser) findDrawing(isRow func(string) bool) (drawing, error) {
	first, last := 0, 0
	for i, line := range p.lines {
		if isRow(line) {
			last = i + 1
			if first == 0 {
				first = last
			}
		}
	}
	if first == 0 {
		return drawing{}, p.noDrawingError()
	}
	// Text directly below the last row, or text that the header counts as a row, is
	// not a note or a title. It stays in the drawing, so that its unknown symbols
	// are reported.
	for last < len(p.lines) && !isBlank(p.line(last+1)) {
		last++
	}
	d := drawing{header: p.readHeader(first)}
	if d.header.line > 0 && last-d.header.line == d.header.Rows && p.countNonBlank(first, last) < d.header.Rows {
		first = d.header.line + 1
	}
	for line := first; line <= last; line++ {
		if !isBlank(p.line(line)) {
			d.rows = append(d.rows, line)
		}
	}
	p.title = p.titleAbove(first)
	d.indent = p.commonIndent(d.rows)
	for _, line := range d.rows {
		d.width = max(d.width, len(d.symbols(p.line(line))))
	}
	d.roles = rolesIn(strings.Join(p.lines[first-1:last], ""))
	p.warnOfPossibleRow(d, d.first(), -1)
	p.warnOfPossibleRow(d, d.last(), +1)
	return d, nil
}

// noDrawingError returns the error for a file with no maze in it. If a line has
// only punctuation, the error points at it, because it is probably a wall drawn
// with an unknown symbol.
func (p *parser) noDrawingError() error {
	for i, line := range p.lines {
		if isBlank(line) || strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsFunc(line, unicode.IsDigit) {
			continue
		}
		for column, r := range []rune(line) {
			if !isSymbol(r) && !unicode.IsSpace(r) {
				return p.problem(location{i + 1, column + 1}, "unknown symbol %q: %s", r, symbolAdvice)
			}
		}
	}
	return p.problem(location{line: 1}, "there is no maze here, and so no start: %s", symbolAdvice)
}

func (p *parser) countNonBlank(first, last int) (n int) {
	for _, line := range p.lines[first-1 : last] {
		if !isBlank(line) {
			n++
		}
	}
	return n
}

func (p *parser) commonIndent(rows []int) string {
	first := p.line(rows[0])
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	for _, line := range rows {
		text, shared := p.line(line), 0
		// A row is not blank, so it differs from the indent before it ends.
		for shared < len(indent) && text[shared] == indent[shared] {
			shared++
		}
		indent = indent[:shared]
	}
	return indent
}

// warnOfPossibleRow warns if the nearest text above (step -1) or below (step +1)
// the drawing has the shape of a row. It may be a row drawn with unknown symbols.
func (p *parser) warnOfPossibleRow(d drawing, edge, step int) {
	line := edge + step
	for line > 0 && line <= len(p.lines) && isBlank(p.line(line)) {
		line += step
	}
	if line <= d.header.line || line > len(p.lines) {
		return
	}
	symbols := d.symbols(p.line(line))
	if len(symbols) == d.width && (d.roles[symbols[0]] == wall || !strings.ContainsFunc(p.line(line), unicode.IsLower)) {
		p.warn(line, "this line is as wide as the maze but is mostly not maze symbols, so it is ignored")
	}
}

// looksDrawn reports whether a line is mostly maze symbols. Letters that are part
// of an ordinary word, like the E, a and s of "Easy", do not count as symbols.
func looksDrawn(line string) bool {
	symbols := count(line, isSymbol)
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, known := utf8.RuneCountInString(word), count(word, isSymbol)
		if known < letters && 3*count(word, isWallOrFloor) < letters {
			symbols -= known
		}
	}
	return 2*symbols > count(line, func(r rune) bool { return !unicode.IsSpace(r) })
}

func count(text string, match func(rune) bool) (n int) {
	for _, r := range text {
		if match(r) {
			n++
		}
	}
	return n
}

func trimEnd(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }

func isBlank(line string) bool { return trimEnd(line) == "" }
