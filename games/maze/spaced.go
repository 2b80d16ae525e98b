package maze

import "slices"

// findSpacedDrawing finds a drawing that has a space between every two symbols, as in
// "# S . E #", and reports whether the file's drawing is one.
func (p *parser) findSpacedDrawing() (drawing, bool) {
	d, err := p.findDrawing(looksDrawn)
	if err != nil {
		return d, false
	}
	for _, line := range d.rows {
		if slices.ContainsFunc(everySecond(d.symbols(p.line(line))[1:]), func(r rune) bool { return r != ' ' }) {
			return d, false
		}
	}
	d.spaced, d.width = true, (d.width+1)/2
	return d, true
}

// everySecond returns the first symbol, the third, and so on.
func everySecond(symbols []rune) (kept []rune) {
	for i := 0; i < len(symbols); i += 2 {
		kept = append(kept, symbols[i])
	}
	return kept
}
