package styled

import (
	"slices"
	"strings"
)

// A Sheet holds lines that are written again and again in the same memory, as a game's page is
// after every move. The zero Sheet is empty.
type Sheet struct {
	lines []Line
	// spans holds the spans of all the lines. Those from start on belong to the line being written.
	// Beyond its length are the spans from before the last Clear.
	spans []Span
	start int
}

// Clear empties the sheet. The lines that it has returned must no longer be used.
func (s *Sheet) Clear() { s.lines, s.spans, s.start = s.lines[:0], s.spans[:0], 0 }

// Add puts text at the end of the line being written.
func (s *Sheet) Add(role Role, text string) { s.spans = append(s.spans, Span{role, text}) }

// AddBytes is like Add. It makes no new string if the same text was in this place before the last Clear.
func (s *Sheet) AddBytes(role Role, text []byte) {
	if old := s.spans[len(s.spans):cap(s.spans)]; len(old) > 0 && old[0].Text == string(text) {
		s.Add(role, old[0].Text)
	} else {
		s.Add(role, string(text))
	}
}

// AddAt puts the spans of l at a column of the line being written, or at its end if that is further right.
func (s *Sheet) AddAt(column int, l Line) {
	if gap := column - s.Width(); gap > 0 && len(l) > 0 {
		s.Add(Normal, strings.Repeat(" ", gap))
	}
	s.spans = append(s.spans, l...)
}

// Width returns the width of the line being written.
func (s *Sheet) Width() int { return Line(s.spans[s.start:]).Width() }

// EndLine ends the line being written, and begins another.
func (s *Sheet) EndLine() {
	var l Line
	if s.start < len(s.spans) {
		l = slices.Clip(s.spans[s.start:])
	}
	s.lines, s.start = append(s.lines, l), len(s.spans)
}

// spareRows is the capacity that [Sheet.Lines] leaves for the messages that go below a page.
const spareRows = 3

// Lines returns the lines that have been ended.
func (s *Sheet) Lines() []Line {
	s.lines = slices.Grow(s.lines, spareRows)
	return s.lines
}

// Beside clears the sheet, and writes two blocks of lines side by side, with right starting at a column.
func (s *Sheet) Beside(left, right []Line, column int) []Line {
	s.Clear()
	for i := range max(len(left), len(right)) {
		if i < len(left) {
			s.AddAt(0, left[i])
		}
		if i < len(right) {
			s.AddAt(column, right[i])
		}
		s.EndLine()
	}
	return s.Lines()
}

// Table clears the sheet, and writes the lines that the function [Table] returns.
func (s *Sheet) Table(rows []Line) []Line {
	const gap = 2
	widths := make([]int, 0, 16)
	for _, row := range rows {
		for i, cell := range WithoutMarks(row) {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(cell.Text))
		}
	}
	s.Clear()
	s.lines, s.spans = slices.Grow(s.lines, len(rows)+spareRows), slices.Grow(s.spans, len(rows)*(len(widths)+1))
	padded := make([]byte, 0, 128)
	for _, marked := range rows {
		row := WithoutMarks(marked)
		for len(row) > 0 && row[len(row)-1].Text == "" {
			row = row[:len(row)-1]
		}
		for i, cell := range row {
			if i == len(row)-1 {
				s.Add(cell.Role, cell.Text)
				break
			}
			padded = append(append(padded[:0], cell.Text...), strings.Repeat(" ", widths[i]-Width(cell.Text)+gap)...)
			s.AddBytes(cell.Role, padded)
		}
		s.Add(rowMark, "")
		s.spans = marked.appendMarks(s.spans)
		s.EndLine()
	}
	return s.Lines()
}
