package styled

import "iter"

// CellRole returns the role in which a board character is shown.
func CellRole(cell byte) Role {
	switch cell {
	case ' ':
		return Data
	case 'X':
		return Wall
	case 'P', 'I':
		return Player
	case '.', '*':
		return Trail
	case 'E', 'T':
		return Goal
	case '?', '_':
		return Quiet
	}
	return Rival
}

// Runs yields the line's spans, without its marks. It splits each Cells or WideCells span into runs
// of characters that have the same [CellRole]. A board row stays one span until
// this is called, because most rows are unchanged and are never sent.
func (l Line) Runs() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for _, span := range l {
			if span.isMark() {
				continue
			}
			for span.Role >= Cells && span.Text != "" {
				run := span.firstRun()
				if !yield(run) {
					return
				}
				span.Text = span.Text[len(run.Text):]
			}
			if span.Role < Cells && !yield(span) {
				return
			}
		}
	}
}

// firstRun returns the leading cells of a board row that have the same role.
func (s Span) firstRun() Span {
	role, width := CellRole(s.Text[0]), 1
	if s.Role == WideCells {
		width = 2
	}
	end := width
	for end < len(s.Text) && CellRole(s.Text[end]) == role {
		end += width
	}
	return Span{role, s.Text[:min(end, len(s.Text))]}
}
