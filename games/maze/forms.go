package maze

import "strings"

// readOtherForm reads a file that is not a maze in Warren's own form. If it is in no
// other form either, the error is refusal, or one that names a truer cause.
func (p *parser) readOtherForm(refusal error) (*Level, error) {
	p.warnings = nil
	switch p.postSymbol() {
	case 'o':
		return p.readMicromouse()
	case '+':
		// Any drawing may have + in its walls, so only success shows that this is one of cells.
		if level, err := p.readMicromouse(); err == nil {
			return level, nil
		}
		p.warnings = nil
	}
	if p.rowsIn(isPacmanRow) != "" {
		return p.readPacman()
	}
	if rows := p.rowsIn(isStanfordRow); strings.Contains(rows, "@") && strings.Contains(rows, "-") {
		return p.readStanford()
	}
	if err := p.diagnose(); err != nil {
		return nil, err
	}
	if d, isSpaced := p.findSpacedDrawing(); isSpaced {
		return p.readDrawing(d)
	}
	return nil, refusal
}

// rowsIn joins the lines that are rows in one form, without the white space around them.
// It returns "" if they are only an ornament: a single line, or no more lines than are
// drawn in Warren's own symbols.
func (p *parser) rowsIn(isRow func(string) bool) string {
	var rows []string
	others := 0
	for _, line := range p.lines {
		if isRow(line) {
			rows = append(rows, strings.TrimSpace(line))
		} else if looksDrawn(line) {
			others++
		}
	}
	if len(rows) <= max(others, 1) {
		return ""
	}
	return strings.Join(rows, "\n")
}

// A form is another program's way of drawing a maze.
type form struct {
	isRow   func(line string) bool
	symbols map[role]string
	advice  string
}

// findForm finds a drawing in another program's form, and checks its symbols and
// that its rows are equally long.
func (p *parser) findForm(f form) (drawing, legend, error) {
	d, err := p.findDrawing(f.isRow)
	if err != nil {
		return d, nil, err
	}
	d.roles, d.advice = map[rune]role{}, f.advice
	for r, symbols := range f.symbols {
		for _, symbol := range symbols {
			d.roles[symbol] = r
		}
	}
	used, err := p.readLegend(d)
	if err != nil {
		return d, nil, err
	}
	want := len(d.symbols(p.line(d.first())))
	for _, line := range d.rows {
		if got := len(d.symbols(p.line(line))); got != want {
			return d, nil, p.problem(location{line: line}, "the rows differ in length: this one has %d characters, and the first has %d", got, want)
		}
	}
	return d, used, nil
}

// isMostly reports whether more than half of a line, without the white space around
// it, is made of some symbols.
func isMostly(line, symbols string) bool {
	line = strings.TrimSpace(line)
	return 2*count(line, func(r rune) bool { return strings.ContainsRune(symbols, r) }) > len([]rune(line))
}
