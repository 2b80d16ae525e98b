package world

import (
	"strings"

	"warren/games"
)

// maxNodes lets a graph be as large as a grid.
const maxNodes = games.MaxSide * games.MaxSide

// The fields of a node's line. Only an obstacle has the last three.
const (
	kindField = iota
	descriptionField
	northField
	southField
	eastField
	westField
	letterField
	refusalField
	passageField
)

// linkFields lists the fields of a node's links in the order of games.Directions.
// The file has them in a different order.
var linkFields = [4]int{northField, eastField, southField, westField}

// A graph is a parsed _nodes.txt file.
type graph struct {
	*countedFile
	text             *text
	places           []place
	lines            []int // the line that each place is on
	start, victory   int
	headerLine       int
	opening, closing string
}

func readGraph(f games.File, t *text) (*graph, error) {
	c, err := readCounted(f, "nodes", maxNodes)
	if err != nil {
		return nil, err
	}
	if c.count < 2 || len(c.records) == 0 {
		return nil, c.problem(c.countLine, "a world needs at least 2 nodes, and a line after their count that names the start and the victory")
	}
	g := &graph{countedFile: c, text: t}
	if err := g.readHeader(c.records[0]); err != nil {
		return nil, err
	}
	nodes := c.records[1:]
	if len(nodes) < c.count {
		return nil, c.problem(c.countLine, "the count is %d, but the nodes after it number %d; node 0 needs a line too", c.count, len(nodes))
	}
	for _, r := range nodes[:c.count] {
		p, err := g.readNode(r)
		if err != nil {
			return nil, err
		}
		g.places, g.lines = append(g.places, p), append(g.lines, r.line)
	}
	c.skipRest(nodes[c.count:])

	switch {
	case g.start == g.victory:
		return nil, g.problem(g.headerLine, "node %d is both the start and the victory", g.start)
	case g.places[g.start].kind == death:
		return nil, g.problem(g.lines[g.start], "node %d is the start, so it cannot be a death", g.start)
	case g.places[g.victory].kind == death:
		return nil, g.problem(g.lines[g.victory], "node %d is the victory, so it cannot be a death", g.victory)
	}
	g.places[g.victory].kind = victory
	return g, nil
}

func (g *graph) readHeader(r record) (err error) {
	g.headerLine = r.line
	if len(r.fields) != 2 && len(r.fields) != 4 {
		return g.problem(r.line, "this line needs 2 numbers, the start and victory nodes, or 4, with the opening and closing descriptions")
	}
	if g.start, err = g.number(r, 0, "the start node", 0, g.count-1); err != nil {
		return err
	}
	if g.victory, err = g.number(r, 1, "the victory node", 0, g.count-1); err != nil || len(r.fields) == 2 {
		return err
	}
	if g.opening, err = g.descriptionText(r, 2); err != nil {
		return err
	}
	g.closing, err = g.descriptionText(r, 3)
	return err
}

func (g *graph) readNode(r record) (p place, err error) {
	switch code := strings.ToUpper(r.fields[kindField]); {
	case code == "O":
		if p.obstacle, err = g.readObstacle(r); err != nil {
			return p, err
		}
	case code != "N" && code != "D":
		return p, g.problem(r.line, "node %d must start with N (plain), D (death) or O (obstacle), not %.20q", len(g.places), r.fields[kindField])
	case len(r.fields) != westField+1:
		return p, g.problem(r.line, "this node has %d values, but needs 6: its kind, its description, and the nodes to the north, south, east and west, with 0 for no exit", len(r.fields))
	case code == "D":
		p.kind = death
	}
	if p.description, err = g.description(r, descriptionField); err != nil {
		return p, err
	}
	for i, d := range games.Directions() {
		if p.links[i], err = g.number(r, linkFields[i], "the node to the "+d.Name(), 0, g.count-1); err != nil {
			return p, err
		}
		if p.links[i] == 0 {
			p.links[i] = nowhere
		}
	}
	return p, nil
}

func (g *graph) readObstacle(r record) (_ *obstacle, err error) {
	if len(r.fields) != passageField+1 {
		return nil, g.problem(r.line, "this obstacle has %d values, but needs 9: the 6 of any node, an item's letter, and the descriptions without and with that item", len(r.fields))
	}
	var o obstacle
	if o.Key, err = g.letter(r, letterField); err != nil {
		return nil, err
	}
	if o.Refusal, err = g.description(r, refusalField); err != nil {
		return nil, err
	}
	o.Passage, err = g.description(r, passageField)
	return &o, err
}

// description reads a field that holds a description's number, and returns the number.
func (g *graph) description(r record, field int) (int, error) {
	if len(g.text.descriptions) == 0 {
		return 0, g.problem(r.line, "%s has no descriptions", g.text.name)
	}
	return g.number(r, field, "a description in "+g.text.name, 0, len(g.text.descriptions)-1)
}

// descriptionText reads a field that holds a description's number, and returns its text.
func (g *graph) descriptionText(r record, field int) (string, error) {
	number, err := g.description(r, field)
	if err != nil {
		return "", err
	}
	return g.text.descriptions[number], nil
}
