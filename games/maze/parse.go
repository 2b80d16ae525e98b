package maze

import (
	"fmt"

	"warren/games"
	"warren/internal/text/decode"
)

// Parse reads a maze file, and returns warnings about possible mistakes. It refuses
// a maze that is ambiguous or cannot be won. The error is a [games.Problem].
func Parse(f games.File) (*Level, []games.Problem, error) {
	lines, err := decode.Lines(f)
	if err != nil {
		return nil, nil, err
	}
	p := &parser{name: f.Name, lines: lines}
	// Warren's own form comes first, so that no other form changes what a file means.
	level, err := p.readPlain()
	if err == nil {
		p.warnOfCells()
	} else if level, err = p.readOtherForm(err); err != nil {
		return nil, nil, err
	}
	level.title = p.title
	return level, p.warnings, nil
}

// A parser reads one maze file. Its line numbers start at 1, as in a [games.Problem].
type parser struct {
	name     string
	lines    []string
	title    string
	warnings []games.Problem
}

// A location is a line and column of the file. Column 0 means the whole line.
type location struct{ line, column int }

// readPlain reads Warren's own form, in which each character is a cell.
func (p *parser) readPlain() (*Level, error) {
	d, err := p.findDrawing(looksDrawn)
	if err != nil {
		return nil, err
	}
	return p.readDrawing(d)
}

func (p *parser) readDrawing(d drawing) (*Level, error) {
	used, err := p.readLegend(d)
	if err != nil {
		return nil, err
	}
	f, err := p.fitFrame(d, used)
	if err != nil {
		return nil, err
	}
	switch {
	case used[start].symbol == 0:
		return nil, p.problem(location{line: d.first()}, "the maze has no start: mark one cell with S")
	case used[exit].symbol == 0:
		return nil, p.problem(location{line: d.first()}, "the maze has no exit: mark a cell with E")
	}
	return p.solve(p.build(d, f), used[start].location)
}

// solve gives a level its solution, or refuses it if it has none.
func (p *parser) solve(level *Level, from location) (*Level, error) {
	if level.solution = level.findSolution(); level.solution == nil {
		return nil, p.problem(from, "there is no way to the exit from this start")
	}
	return level, nil
}

func (p *parser) build(d drawing, f frame) *Level {
	level := &Level{size: games.Size{Rows: len(f.rows), Columns: f.columns}}
	level.cells = make([]games.Cell, level.size.Rows*level.size.Columns)
	for i := range level.cells {
		level.cells[i] = games.Floor
	}
	for row, line := range f.rows {
		for column, symbol := range d.symbols(p.line(line)) {
			place := games.Point{Row: row, Column: f.margin + column}
			switch d.roles[symbol] {
			case wall:
				level.cells[level.size.Index(place)] = games.Wall
			case exit:
				level.cells[level.size.Index(place)] = games.Exit
			case start:
				level.start = place
			}
		}
	}
	return level
}

func (p *parser) line(number int) string { return p.lines[number-1] }

func (p *parser) problem(at location, format string, args ...any) games.Problem {
	return games.Problem{File: p.name, Line: at.line, Column: at.column, Cause: fmt.Sprintf(format, args...)}
}

func (p *parser) warn(line int, format string, args ...any) {
	p.warnings = append(p.warnings, p.problem(location{line: line}, format, args...))
}
