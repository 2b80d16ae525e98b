package maze

import "warren/games"

var stanford = form{
	isRow:   isStanfordRow,
	symbols: map[role]string{wall: "@", floor: "-"},
	advice:  "a Stanford maze has only @ for a wall and - for floor, and runs from the top left to the bottom right",
}

func isStanfordRow(line string) bool { return isMostly(line, "@-") }

// readStanford reads a maze from Stanford's CS106B, which marks no start or exit.
func (p *parser) readStanford() (*Level, error) {
	d, used, err := p.findForm(stanford)
	if err != nil {
		return nil, err
	}
	f, err := p.fitFrame(d, used)
	if err != nil {
		return nil, err
	}
	level := p.build(d, f)
	last := len(level.cells) - 1
	switch {
	case level.cells[0] == games.Wall:
		return nil, p.problem(d.locate(d.first(), 0), "a Stanford maze starts at the top left, but that is a wall")
	case level.cells[last] == games.Wall:
		return nil, p.problem(d.locate(d.last(), d.width-1), "a Stanford maze ends at the bottom right, but that is a wall")
	}
	level.cells[last] = games.Exit
	return p.solve(level, d.locate(d.first(), 0))
}
