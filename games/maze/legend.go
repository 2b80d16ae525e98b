package maze

import (
	"strings"
	"unicode"
)

// A role is what a symbol stands for. The zero role is that of unknown symbols.
type role string

const (
	wall  role = "wall"
	floor role = "floor"
	start role = "start"
	exit  role = "exit"
)

const (
	solidWalls = "Xx#W█"
	lineWalls  = "+-|" // one kind of wall between them
	floors     = "._-O"
	markers    = "SsEeFfGgAaBb"
)

const usualSymbols = "use X for a wall, a space for floor, S for the start and E for the exit"

func isScenery(r rune) bool { return strings.ContainsRune(solidWalls+lineWalls+floors, r) }

func isSymbol(r rune) bool { return isScenery(r) || strings.ContainsRune(markers, r) }

// rolesIn settles the symbols whose meaning depends on what else is drawn.
func rolesIn(text string) map[rune]role {
	roles := map[rune]role{}
	assign := func(symbols string, r role) {
		for _, symbol := range symbols {
			roles[symbol] = r
		}
	}
	has := func(symbols string) bool { return strings.ContainsAny(text, symbols) }
	assign(solidWalls, wall)
	assign(" "+floors, floor)
	assign("Ss", start)
	assign("EeFfGg", exit)
	if !has(solidWalls) && has("+") && has("-") && has("|") {
		assign(lineWalls, wall)
	}
	if !has("Ss") && has("Aa") && has("Bb") {
		assign("Aa", start)
		assign("Bb", exit)
	}
	return roles
}

// A legend holds the first symbol that a drawing uses in each role.
type legend map[role]sighting

type sighting struct {
	symbol rune
	spot
}

// readLegend checks that every symbol is known and every role has just one.
func (p *parser) readLegend(d drawing) (legend, error) {
	key := legend{}
	for _, line := range d.rows {
		for i, symbol := range d.symbols(p.line(line)) {
			here := spot{line, len(d.indent) + i + 1}
			r := d.roles[symbol]
			first, seen := key[r]
			switch {
			case r == "":
				return nil, p.unknownSymbol(here, symbol)
			case !seen:
				key[r] = sighting{symbol, here}
			case r == start:
				return nil, p.problem(here, "two starts: the other is at line %d, column %d; keep one", first.line, first.column)
			case !sameKind(r, symbol, first.symbol):
				return nil, p.problem(here, "two kinds of %s: %q here and %q at line %d, column %d; use one throughout",
					r, symbol, first.symbol, first.line, first.column)
			}
		}
	}
	return key, nil
}

func sameKind(r role, a, b rune) bool {
	switch r {
	case wall:
		return a == b || strings.ContainsRune(lineWalls, a)
	case exit:
		return unicode.ToUpper(a) == unicode.ToUpper(b)
	}
	return a == b
}

func (p *parser) unknownSymbol(at spot, symbol rune) error {
	advice := usualSymbols
	switch {
	case symbol == '\t':
		return p.problem(at, "a tab inside a row could be any number of cells: use spaces")
	case !looksDrawn(p.line(at.line)):
		advice += "; a title goes above the maze, and notes below it after a blank line"
	case strings.ContainsRune(lineWalls, symbol):
		advice = "+, - and | are walls only all together, and with no other kind of wall"
	case strings.ContainsRune(markers, symbol):
		advice = "A and B are the start and exit only together, and with no S"
	}
	return p.problem(at, "unknown symbol %q: %s", symbol, advice)
}

// spacesAreFloor reports whether white space around the drawing could be cells.
func (key legend) spacesAreFloor() bool {
	first, seen := key[floor]
	return !seen || first.symbol == ' '
}
