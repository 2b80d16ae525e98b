package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

func parseGraph(files Files) (*Level, []games.Problem, error) {
	t, err := readText(files.Text)
	if err != nil {
		return nil, nil, err
	}
	g, err := readGraph(files.Nodes, t)
	if err != nil {
		return nil, nil, err
	}
	list, err := readItems(files.Items, len(g.places))
	if err != nil {
		return nil, nil, err
	}
	level := &Level{
		places: g.places, start: g.start, items: list.items,
		descriptions: t.descriptions, opening: g.opening, closing: g.closing,
	}
	reached := level.reachable()
	err = errNoWin
	if reached[g.victory] {
		level.solution, err = level.search()
	}
	switch {
	case errors.Is(err, errNoWin):
		return nil, nil, g.problem(g.headerLine, "the world cannot be won: no way leads from node %d to node %d without a death, or an obstacle whose item cannot be fetched first", g.start, g.victory)
	case err != nil:
		return nil, nil, g.problem(g.headerLine, "%v; let fewer different items open obstacles", err)
	}
	g.warnOfUnreached(reached)
	for i, it := range list.items {
		if !reached[it.Place] || g.places[it.Place].endsGame() {
			list.warn(list.lines[i], "item %s can never be taken: node %d cannot be reached, or ends the game", it.Letter, it.Place)
		}
	}
	level.notes = slices.DeleteFunc([]string{
		fmt.Sprintf("a graph of %d nodes; %s", len(g.places), countItems(len(list.items))),
		victoryNote(t.descriptions[g.places[g.victory].description]),
		g.ignored, t.ignored, list.ignored,
	}, func(note string) bool { return note == "" })
	return level, slices.Concat(g.warnings, t.warnings, list.warnings), nil
}

func countItems(n int) string {
	if n == 1 {
		return "1 item"
	}
	return fmt.Sprintf("%d items", n)
}

// warnOfUnreached warns of the nodes that cannot be reached. It lists them in one
// warning, because one wrong link can cut off thousands. It leaves out node 0,
// which no link can lead to.
func (g *graph) warnOfUnreached(reached []bool) {
	const mostListed = 20
	var nodes []int
	for node := 1; node < len(reached); node++ {
		if !reached[node] {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		return
	}
	listed := strings.ReplaceAll(strings.Trim(fmt.Sprint(nodes[:min(len(nodes), mostListed)]), "[]"), " ", ", ")
	if len(nodes) > mostListed {
		listed += fmt.Sprintf(" and %d more", len(nodes)-mostListed)
	}
	noun := "node"
	if len(nodes) > 1 {
		noun = "nodes"
	}
	g.warn(g.lines[nodes[0]], "%s %s cannot be reached from the start", noun, listed)
}

// printGraph writes a table of the nodes, and then the items.
func (l *Level) printGraph(b *strings.Builder) {
	fmt.Fprintln(b, "node\ttext\tnorth\teast\tsouth\twest")
	for node, p := range l.places {
		fmt.Fprintf(b, "%d\t%d", node, p.description)
		for _, to := range p.links {
			if to == nowhere {
				b.WriteString("\t-")
			} else {
				fmt.Fprintf(b, "\t%d", to)
			}
		}
		switch {
		case node == l.start:
			b.WriteString("\tstart")
		case p.kind == victory:
			b.WriteString("\tvictory")
		case p.kind == death:
			b.WriteString("\tdeath")
		}
		if o := p.obstacle; o != nil {
			fmt.Fprintf(b, "\tneeds %s: text %d without, %d with", o.Key, o.Refusal, o.Passage)
		}
		b.WriteByte('\n')
	}
	for _, it := range l.items {
		fmt.Fprintf(b, "\nItem %s, at node %d, worth %d:\n%s\n%s\n", it.Letter, it.Place, it.Points, it.Lying, it.Carried)
	}
}
