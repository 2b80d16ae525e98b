package styled

import "iter"

// CellRole is how a board's character looks.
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

// Runs gives a line's spans, with a board's row as its runs of one role. A
// row is kept as one span until then, since most are never sent.
func (l Line) Runs() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for _, span := range l {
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
