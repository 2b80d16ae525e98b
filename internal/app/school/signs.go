package school

import (
	"slices"
	"strings"
)

// A Sign follows a mark in a mark book, to point something out.
type Sign struct {
	Symbol, Meaning string
	applies         func(MarkCell) bool
}

var signs = []Sign{
	{"*", "your mark", func(c MarkCell) bool { return c.Overridden }},
	{"+", "extension", func(c MarkCell) bool { return c.Extended }},
	{"=", "same route as another student", func(c MarkCell) bool { return len(c.SameRoute) > 0 }},
	{"&", "same program as another student", func(c MarkCell) bool { return len(c.SameProgram) > 0 }},
	{"!", "too fast for a person", func(c MarkCell) bool { return c.TooFast }},
}

// Signs returns the symbols of the signs that apply to a cell.
func (c MarkCell) Signs() string {
	var symbols strings.Builder
	for _, sign := range signs {
		if sign.applies(c) {
			symbols.WriteString(sign.Symbol)
		}
	}
	return symbols.String()
}

// Signs returns the signs that any of the book's cells has.
func (b MarkBook) Signs() (used []Sign) {
	for _, sign := range signs {
		if slices.ContainsFunc(b.Rows, func(row MarkRow) bool { return slices.ContainsFunc(row.Cells, sign.applies) }) {
			used = append(used, sign)
		}
	}
	return used
}

// Solved counts the students who have met the terms of the assignment in a column.
func (b MarkBook) Solved(column int) (count int) {
	for _, row := range b.Rows {
		if row.Cells[column].IsSolved() {
			count++
		}
	}
	return count
}
