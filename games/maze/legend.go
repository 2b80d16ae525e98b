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
	// An extra is a piece of another game, such as a ghost. Its cell is floor.
	extra role = "extra"
)

const (
	solidWalls = "Xx#W█"
	lineWalls  = "+-|"          // together, these count as one kind of wall
	floors     = "._-O"         // besides a space; "-" is floor unless it is one of the lineWalls
	markers    = "SsEeFfGgAaBb" // start; exit, finish or goal; and from A to B
)

const symbolAdvice = "use X for a wall, a space for floor, S for the start and E for the exit"

func isWallOrFloor(r rune) bool { return strings.ContainsRune(solidWalls+lineWalls+floors, r) }

func isSymbol(r rune) bool { return isWallOrFloor(r) || strings.ContainsRune(markers, r) }

// rolesIn returns the role of each symbol in a drawing's text. Some symbols depend
// on what else is drawn: "-" can be floor or wall, and A and B can be the start and
// the exit.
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
type legend map[role]firstUse

type firstUse struct {
	symbol rune
	location
}

// readLegend returns the symbol that the drawing uses in each role. It is an error
// if a symbol is unknown, if a role has two symbols that may not be mixed (see
// canMix), or if there are two starts.
func (p *parser) readLegend(d drawing) (legend, error) {
	used := legend{}
	for _, line := range d.rows {
		for i, symbol := range d.symbols(p.line(line)) {
			here := d.locate(line, i)
			r := d.roles[symbol]
			first, seen := used[r]
			switch {
			case r == "":
				return nil, p.unknownSymbol(d, here, symbol)
			case !seen:
				used[r] = firstUse{symbol, here}
			case r == start:
				return nil, p.problem(here, "two starts: the other is at line %d, column %d; keep one", first.line, first.column)
			case !canMix(r, symbol, first.symbol):
				return nil, p.problem(here, "two kinds of %s: %q here and %q at line %d, column %d; use one throughout",
					r, symbol, first.symbol, first.line, first.column)
			}
		}
	}
	return used, nil
}

// canMix reports whether a drawing may use both a and b in one role. It may mix
// the lineWalls, the two letter cases of an exit, and extras.
func canMix(r role, a, b rune) bool {
	switch r {
	case wall:
		// If one of the lineWalls is a wall, then so are the others, and nothing else is
		// but the posts of a micromouse maze.
		return a == b || strings.ContainsRune(lineWalls+posts, a)
	case exit:
		return unicode.ToUpper(a) == unicode.ToUpper(b)
	case extra:
		return true
	}
	return a == b
}

func (p *parser) unknownSymbol(d drawing, at location, symbol rune) error {
	advice := symbolAdvice
	switch {
	case symbol == '\t':
		return p.problem(at, "a tab inside a row could be any number of cells: use spaces")
	case d.advice != "":
		advice = d.advice
	case !looksDrawn(p.line(at.line)):
		advice += "; a title goes above the maze, and notes below it after a blank line"
	case strings.ContainsRune(lineWalls, symbol):
		advice = "+, - and | are walls only all together, and with no other kind of wall"
	case strings.ContainsRune(markers, symbol):
		advice = "A and B are the start and exit only together, and with no S"
	}
	return p.problem(at, "unknown symbol %q: %s", symbol, advice)
}

// spacesAreFloor reports whether the drawing uses spaces for its floor, or has no floor.
// If so, spaces at the ends of its rows may be cells and not just padding.
func (used legend) spacesAreFloor() bool {
	first, seen := used[floor]
	return !seen || first.symbol == ' '
}
