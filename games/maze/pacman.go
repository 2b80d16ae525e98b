package maze

import "strings"

// Capsules and ghosts. A digit is a ghost with a number.
const pacmanExtras = "oG1234"

var pacman = form{
	isRow:   isPacmanRow,
	symbols: map[role]string{wall: "%", floor: " ", start: "P", exit: ".", extra: pacmanExtras},
	advice:  "a Pacman layout has % for a wall, a space for floor, P for the start and one dot for the exit",
}

func isPacmanRow(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "%") && strings.HasSuffix(line, "%") && isMostly(line, "% P."+pacmanExtras)
}

// readPacman reads a layout from Berkeley's Pacman projects. Its one dot is the exit.
func (p *parser) readPacman() (*Level, error) {
	d, used, err := p.findForm(pacman)
	if err != nil {
		return nil, err
	}
	f, err := p.fitFrame(d, used)
	if err != nil {
		return nil, err
	}
	switch dots := strings.Count(strings.Join(p.lines[d.first()-1:d.last()], ""), "."); {
	case dots == 0:
		return nil, p.problem(location{line: d.first()}, "the Pacman layout has no dot, and so no exit: mark one cell with a dot")
	case dots > 1:
		return nil, p.problem(used[exit].location, "the Pacman layout has %d dots, but a maze needs just one, as its exit: remove the others", dots)
	case used[start].symbol == 0:
		return nil, p.problem(location{line: d.first()}, "the Pacman layout has no start: mark one cell with P")
	}
	if first, found := used[extra]; found {
		p.warn(first.line, "a maze has no ghosts or capsules, so their cells are read as floor")
	}
	return p.solve(p.build(d, f), used[start].location)
}
