package maze

import (
	"slices"
	"strings"

	"warren/games"
)

const (
	posts = "o+"
	// contestSide is the number of cells on each side of a classic contest's maze.
	contestSide = 16
	maxCells    = (games.MaxSide - 1) / 2
)

var micromouse = form{
	isRow:   isMicromouseRow,
	symbols: map[role]string{wall: posts + "-|", floor: " ", start: "Ss", exit: "GgEe"},
	advice:  "a micromouse maze has o for a post, --- and | for walls, S for the start and G for a goal",
}

func isMicromouseRow(line string) bool {
	line = strings.TrimSpace(line)
	return strings.IndexAny(line, posts+"|") == 0 && strings.ContainsAny(line[len(line)-1:], posts+"|") && isMostly(line, posts+"-| SsGgEe")
}

// postSymbol returns the first post in the file's micromouse rows, or 0 if there is none.
func (p *parser) postSymbol() byte {
	rows := p.rowsIn(isMicromouseRow)
	if i := strings.IndexAny(rows, posts); i >= 0 {
		return rows[i]
	}
	return 0
}

// readMicromouse reads a drawing of cells with posts at their corners and walls between them.
func (p *parser) readMicromouse() (*Level, error) {
	d, used, err := p.findForm(micromouse)
	if err != nil {
		return nil, err
	}
	// pitch is the number of characters from one post to the next.
	pitch := strings.IndexAny(string(d.symbols(p.line(d.first()))[1:]), posts) + 1
	if pitch < 2 || (d.width-1)%pitch != 0 {
		return nil, p.problem(location{line: d.first()}, "a micromouse maze begins with a row of evenly spaced posts, such as o---o---o")
	}
	level := &Level{size: games.Size{Rows: len(d.rows), Columns: (d.width-1)/pitch*2 + 1}, thinWalls: true}
	if level.size.Rows > games.MaxSide || level.size.Columns > games.MaxSide {
		return nil, p.problem(location{line: d.first()}, "too many cells: the limit for a micromouse maze is %d by %d", maxCells, maxCells)
	}
	for row := range d.rows {
		if err := p.readMicromouseRow(level, d, row, pitch); err != nil {
			return nil, err
		}
	}
	if err := p.checkMicromouseSize(d, level.size); err != nil {
		return nil, err
	}
	return p.finishMicromouse(level, d, used)
}

// readMicromouseRow adds a row to the board. The rows and the columns of a board both take
// turns: an even one is a line of posts, and an odd one is a line of cells.
func (p *parser) readMicromouseRow(level *Level, d drawing, row, pitch int) error {
	line := d.rows[row]
	symbols := d.symbols(p.line(line))
	for column := range level.size.Columns {
		from, width := column/2*pitch, 1
		if column%2 == 1 {
			from, width = from+1, pitch-1
		}
		text := string(symbols[from : from+width])
		mark := strings.TrimSpace(text)
		var fits bool
		var want string
		switch {
		case row%2 == 0 && column%2 == 0:
			fits, want = strings.Contains(posts, text), "a post, which every corner of a cell has"
		case row%2 == 0:
			fits, want = mark == "" || text == strings.Repeat("-", width), "a whole wall of dashes, or only spaces"
		case column%2 == 0:
			fits, want = mark == "" || mark == "|", "| or a space, since it is between two cells"
		default:
			fits, want = len(mark) <= 1 && !strings.ContainsAny(mark, micromouse.symbols[wall]), "a cell, with one S or G at most"
		}
		if !fits {
			return p.problem(d.locate(line, from), "%q does not fit here: this should be %s", text, want)
		}
		cell := games.Floor
		if mark != "" {
			switch d.roles[rune(mark[0])] {
			case wall:
				cell = games.Wall
			case exit:
				cell = games.Exit
			case start:
				level.start = games.Point{Row: row, Column: column}
			}
		}
		level.cells = append(level.cells, cell)
	}
	return nil
}

// checkMicromouseSize refuses a drawing that is cut short. A header may count cells or characters.
func (p *parser) checkMicromouseSize(d drawing, board games.Size) error {
	h, cells := d.header, games.Size{Rows: board.Rows / 2, Columns: board.Columns / 2}
	switch {
	case board.Rows%2 == 0:
		return p.problem(location{line: d.last()}, "the file is cut short: a micromouse maze ends with a row of posts")
	case h.line == 0 || h.Size == cells || h.Size == games.Size{Rows: board.Rows, Columns: d.width}:
	case h.Rows > cells.Rows && h.Rows != board.Rows && h.Size != games.Size{Rows: cells.Columns, Columns: cells.Rows}:
		return p.problem(location{line: d.last()}, "the file is cut short: the maze has %d rows of cells, but the header says %d", cells.Rows, h.Rows)
	default:
		p.warn(h.line, "the header says %d by %d, but the drawing is %d by %d cells; the drawing is used", h.Rows, h.Columns, cells.Rows, cells.Columns)
	}
	return nil
}

// finishMicromouse solves the maze. If the drawing marks no start or no goal, it takes
// them from the contests' rules, where those apply.
func (p *parser) finishMicromouse(level *Level, d drawing, used legend) (*Level, error) {
	size, from := level.size, used[start].location
	if from.line == 0 {
		level.start, from.line = games.Point{Row: size.Rows - 2, Column: 1}, d.rows[size.Rows-2]
		// A contest's maze is square. Any other may have lost its last rows, and the S with them.
		if size.Rows != size.Columns || level.at(level.start) == games.Exit {
			return nil, p.problem(location{line: d.first()}, "the maze has no start: mark one cell with S")
		}
		p.warn(from.line, "no cell is marked S, so the start is at the bottom left, as in a contest")
	}
	if used[exit].symbol != 0 {
		return p.solve(level, from)
	}
	const noGoal = "the maze has no goal: mark a cell with G"
	if size.Rows != size.Columns || size.Rows/2 != contestSide {
		return nil, p.problem(location{line: d.first()}, noGoal)
	}
	for _, row := range []int{contestSide - 1, contestSide + 1} {
		for _, column := range []int{contestSide - 1, contestSide + 1} {
			level.cells[size.Index(games.Point{Row: row, Column: column})] = games.Exit
		}
	}
	if level.solution = level.findSolution(); level.solution == nil {
		return nil, p.problem(location{line: d.first()}, noGoal+", since there is no way to the centre, where a contest has its goal")
	}
	p.warn(d.rows[contestSide-1], "no cell is marked G, so the goal is the four cells in the centre, as in a contest")
	return level, nil
}

// warnOfCells warns if a drawing that has been read character by character could also be
// read as a micromouse maze.
func (p *parser) warnOfCells() {
	if p.postSymbol() != '+' {
		return
	}
	other := parser{lines: p.lines}
	if level, err := other.readMicromouse(); err == nil {
		p.warn(slices.IndexFunc(p.lines, isMicromouseRow)+1,
			"each character of this drawing is one move; to move from cell to cell, with a shortest way of %d, change every + to o", len(level.solution))
	}
}

// micromouseText draws a maze that has thin walls as a micromouse file.
func (l *Level) micromouseText() string {
	walls := [2][2]string{{"o", "---"}, {"|"}}
	var file strings.Builder
	for row := range l.size.Rows {
		for column := range l.size.Columns {
			switch place := (games.Point{Row: row, Column: column}); {
			case place == l.start:
				file.WriteString(" S ")
			case l.at(place) == games.Exit:
				file.WriteString(" G ")
			case l.at(place) == games.Wall:
				file.WriteString(walls[row%2][column%2])
			default:
				file.WriteString([2]string{" ", "   "}[column%2])
			}
		}
		file.WriteByte('\n')
	}
	return file.String()
}
