package generate

import (
	"fmt"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/text/styled"
)

// World returns the generator of worlds. It writes a grid and then a text file.
func World() *Generator {
	return &Generator{
		DefaultSize: games.Size{Rows: 6, Columns: 9},
		MinSide:     2,
		MaxSide:     games.MaxSide,
		Write:       writeWorld,
	}
}

// The description numbers that have fixed meanings in what package world calls
// the later numbering.
const (
	solidNumber = iota
	openingNumber
	closingNumber
	deathNumber
	startNumber
	victoryNumber
	fixedNumbers
)

func writeWorld(d *Dice, r Recipe) []games.File {
	t := pick(d, themes)
	land := drawLand(d, r.Size)
	descriptions := []string{
		solidNumber: t.barrier, openingNumber: t.opening, closingNumber: t.closing,
		deathNumber: t.death, victoryNumber: t.victory,
	}
	// Places with the same text share a description number. This limits the size of
	// the text file, however large the grid is.
	numbers := map[string]int{}
	var grid []byte
	for i, cell := range land.cells {
		place, number := land.point(i), solidNumber
		switch cell {
		case deadly:
			number = deathNumber
		case goal:
			number = victoryNumber
		case start:
			number = startNumber
			descriptions[number] = t.start + "\n" + t.describeExits(land, place)
		case open:
			description := pick(d, t.scenes) + "\n" + t.describeExits(land, place)
			if number = numbers[description]; number < fixedNumbers {
				number = len(descriptions)
				numbers[description] = number
				descriptions = append(descriptions, description)
			}
		}
		separator := byte('\t')
		if place.Column == land.Columns-1 {
			separator = '\n'
		}
		grid = append(strconv.AppendInt(grid, int64(number), 10), separator)
	}
	text := fmt.Appendf(nil, "%d\n\n%s\n", len(descriptions), strings.Join(descriptions, "\n\n"))
	return []games.File{{Name: "_grid.txt", Data: grid}, {Name: "_text.txt", Data: text}}
}

// drawLand scatters barriers and deaths, and clears a trail across them. It then
// makes solid whatever the player cannot reach, and puts the victory as far from the
// start as possible.
func drawLand(d *Dice, size games.Size) plan {
	rough := solidPlan(size)
	terrain := []byte{solid, solid, deadly, open, open, open, open, open, open}
	for i := range rough.cells {
		rough.cells[i] = pick(d, terrain)
	}
	reached := rough.reachableFrom(clearTrail(d, rough))

	land, last := solidPlan(size), len(reached)-1
	for _, place := range reached[:last] {
		land.set(place, open)
		for _, direction := range games.Directions() {
			if next := place.Toward(direction); rough.at(next) == deadly {
				land.set(next, deadly)
			}
		}
	}
	land.set(reached[0], start)
	land.set(reached[last], goal)
	return land
}

// clearTrail opens a path between two opposite corners, and returns the corner that
// it starts at.
func clearTrail(d *Dice, p plan) games.Point {
	var corner games.Point
	down, across := games.South, games.East
	if d.Below(2) == 0 {
		corner.Row, down = p.Rows-1, games.North
	}
	if d.Below(2) == 0 {
		corner.Column, across = p.Columns-1, games.West
	}
	at := corner
	p.set(at, open)
	for rows, columns := p.Rows-1, p.Columns-1; rows+columns > 0; {
		if d.Below(rows+columns) < rows {
			at, rows = at.Toward(down), rows-1
		} else {
			at, columns = at.Toward(across), columns-1
		}
		p.set(at, open)
	}
	return corner
}

// describeExits returns the sentences that name the safe and the deadly directions
// from a place.
func (t theme) describeExits(land plan, place games.Point) string {
	var safe, fatal []string
	for _, direction := range games.Directions() {
		switch land.at(place.Toward(direction)) {
		case solid:
		case deadly:
			fatal = append(fatal, direction.Name())
		default:
			safe = append(safe, direction.Name())
		}
	}
	text := fmt.Sprintf(t.ways, styled.List(safe, "and"))
	if len(fatal) > 0 {
		text += "\n" + fmt.Sprintf(t.warning, styled.List(fatal, "and"))
	}
	return text
}
