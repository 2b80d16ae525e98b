package maze

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A drawing is the part of a file that is neither header, title nor notes.
type drawing struct {
	header header
	rows   []int  // the lines that are not blank
	indent string // the white space that they all begin with
	width  int    // of the longest, less indent and trailing white space
	roles  map[rune]role
}

func (d drawing) first() int { return d.rows[0] }
func (d drawing) last() int  { return d.rows[len(d.rows)-1] }

// symbols is a line less the indent and trailing white space.
func (d drawing) symbols(line string) []rune {
	return []rune(strings.TrimPrefix(trimEnd(line), d.indent))
}

// reach is how many cells a line spells out, if trailing spaces are floor.
func (d drawing) reach(line string) int {
	line = strings.TrimPrefix(line, d.indent)
	drawn := trimEnd(line)
	tail := line[len(drawn):]
	return utf8.RuneCountInString(drawn) + len(tail) - len(strings.TrimLeft(tail, " "))
}

func (p *parser) findDrawing() (drawing, error) {
	first, last := 0, 0
	for i, line := range p.lines {
		if looksDrawn(line) {
			last = i + 1
			if first == 0 {
				first = last
			}
		}
	}
	if first == 0 {
		return drawing{}, p.noDrawing()
	}
	// Text that touches the last row, or that the header counts as a row, is no
	// note or title: it is kept, so that its symbols are refused.
	for last < len(p.lines) && !isBlank(p.line(last+1)) {
		last++
	}
	d := drawing{header: p.readHeader(first)}
	if d.header.line > 0 && last-d.header.line == d.header.Rows && p.countFilled(first, last) < d.header.Rows {
		first = d.header.line + 1
	}
	for line := first; line <= last; line++ {
		if !isBlank(p.line(line)) {
			d.rows = append(d.rows, line)
		}
	}
	d.indent = p.commonIndent(d.rows)
	for _, line := range d.rows {
		d.width = max(d.width, len(d.symbols(p.line(line))))
	}
	d.roles = rolesIn(strings.Join(p.lines[first-1:last], ""))
	p.warnOfLookalike(d, d.first(), -1)
	p.warnOfLookalike(d, d.last(), +1)
	return d, nil
}

// noDrawing blames a line of nothing but punctuation, which is likely to be a
// wall in an unknown symbol, where there is one.
func (p *parser) noDrawing() error {
	for i, line := range p.lines {
		if isBlank(line) || strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsFunc(line, unicode.IsDigit) {
			continue
		}
		for column, r := range []rune(line) {
			if !isSymbol(r) && !unicode.IsSpace(r) {
				return p.problem(spot{i + 1, column + 1}, "unknown symbol %q: %s", r, usualSymbols)
			}
		}
	}
	return p.problem(spot{line: 1}, "there is no maze here, and so no start: %s", usualSymbols)
}

func (p *parser) countFilled(first, last int) (n int) {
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

// warnOfLookalike points out the nearest text above or below the drawing if it
// has the shape of a row, since it may be one drawn in unknown symbols.
func (p *parser) warnOfLookalike(d drawing, edge, step int) {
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

// looksDrawn reports whether a line is mostly maze symbols. Those that only
// help to spell a word, like the E, a and s of "Easy", do not count.
func looksDrawn(line string) bool {
	symbols := count(line, isSymbol)
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, known := utf8.RuneCountInString(word), count(word, isSymbol)
		if known < letters && 3*count(word, isScenery) < letters {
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
