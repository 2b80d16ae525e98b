package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

// Files are the files of one world. A missing one is the zero File.
type Files struct {
	Grid, Text games.File
	// A world needs Grid or Nodes. If it has both, Nodes is used. Items is used
	// only with Nodes.
	Nodes, Items games.File
}

// Parse reads a world, and returns warnings about possible mistakes. The error is a
// [games.Problem].
func Parse(files Files) (*Level, []games.Problem, error) {
	if err := files.checkComplete(); err != nil {
		return nil, nil, err
	}
	if !missing(files.Nodes) {
		return parseGraph(files)
	}
	level, warnings, err := parseGrid(files)
	if err == nil && !missing(files.Items) {
		warnings = append(warnings, games.Problem{File: files.Items.Name, Line: 1, Cause: "ignored: items lie in nodes, and this world has a grid and no file ending _nodes.txt"})
	}
	return level, warnings, err
}

func parseGrid(files Files) (*Level, []games.Problem, error) {
	g, err := readGrid(files.Grid)
	if err != nil {
		return nil, nil, err
	}
	t, err := readText(files.Text)
	if err != nil {
		return nil, nil, err
	}
	n, err := g.numbering()
	if err != nil {
		return nil, nil, err
	}
	for cell, number := range g.numbers {
		if number >= len(t.descriptions) {
			return nil, nil, g.problem(g.lines[cell], "%d has no description; the count in %s is %d, and they are numbered from 0", number, t.name, len(t.descriptions))
		}
	}

	level := &Level{
		size:         g.size,
		places:       g.places(n),
		start:        slices.Index(g.numbers, n.start),
		descriptions: t.descriptions,
		notes:        notes(n, g, t),
	}
	if n == laterNumbering {
		level.opening, level.closing = t.descriptions[openingNumber], t.descriptions[closingNumber]
	}
	if level.solution, err = level.search(); err != nil {
		return nil, nil, g.problem(g.lines[level.start], "the world cannot be won: a 0 or a death bars every way from this start to a victory, in %v", n)
	}
	return level, slices.Concat(g.warnings, t.warnings), nil
}

func missing(f games.File) bool { return f.Name == "" && f.Data == nil }

func (f Files) checkComplete() error {
	switch {
	case missing(f.Grid) && missing(f.Nodes):
		return games.Problem{File: f.Text.Name, Line: 1, Cause: "the world's grid is missing; put it beside this file, with the same name but ending _grid.txt"}
	case missing(f.Text):
		return games.Problem{File: cmp.Or(f.Nodes.Name, f.Grid.Name), Line: 1, Cause: "the world's descriptions are missing; put them beside this file, with the same name but ending _text.txt"}
	}
	return nil
}

// places returns a place for each cell, linked to the neighbours that can be entered.
func (g *grid) places(n numbering) []place {
	places := make([]place, len(g.numbers))
	for cell, number := range g.numbers {
		places[cell] = place{kind: n.kindOf(number), description: number}
		at := games.Point{Row: cell / g.size.Columns, Column: cell % g.size.Columns}
		for i, d := range games.Directions() {
			places[cell].links[i] = nowhere
			if to := at.Toward(d); g.size.Contains(to) && n.kindOf(g.numbers[g.size.Index(to)]) != inaccessible {
				places[cell].links[i] = g.size.Index(to)
			}
		}
	}
	return places
}

func victoryNote(description string) string {
	return "victory: " + strings.ReplaceAll(description, "\n", " ")
}

func notes(n numbering, g *grid, t *text) []string {
	all := []string{
		fmt.Sprintf("read in %v", n),
		victoryNote(t.descriptions[n.victory]),
		g.ignored,
		t.ignored,
	}
	return slices.DeleteFunc(all, func(note string) bool { return note == "" })
}
