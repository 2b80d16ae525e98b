package school

import (
	"cmp"
	"fmt"
	"strings"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// This file has the words for students' work that the prompt and the teachers' pages share.

// Describe is like [Mark.Score] for a teacher. It is never empty.
func (m Mark) Describe() string {
	if m.Overridden {
		return m.Score() + ", given by a teacher"
	}
	return cmp.Or(m.Score(), "no mark yet")
}

// Notes says whether the attempt counts, and how it is flagged.
func (a Attempt) Notes() string {
	var notes []string
	if a.Counted {
		notes = append(notes, "counted")
	} else if a.Status == games.Won && !a.MeetsTerms {
		notes = append(notes, "outside the terms")
	}
	if a.Late {
		notes = append(notes, "late")
	}
	if len(a.SameRoute) > 0 {
		notes = append(notes, "same route as "+styled.List(a.SameRoute, "and"))
	}
	if a.TooFast {
		notes = append(notes, "too fast for a person")
	}
	return strings.Join(notes, "; ")
}

// Score gives the points that the hand-in earns, as in "7.5 of 10", or else its state.
func (h HandIn) Score() string {
	if h.State != Graded {
		return string(h.State)
	}
	return FormatPoints(*h.Points) + " of " + FormatPoints(h.OutOf)
}

// Notes says whether the hand-in counts, and how it is flagged.
func (h HandIn) Notes() (notes []string) {
	if h.Counts {
		notes = append(notes, "counts")
	}
	if h.Late {
		notes = append(notes, "late")
	}
	if len(h.SameProgram) > 0 {
		notes = append(notes, "identical to a hand-in of "+styled.List(h.SameProgram, "and"))
	}
	return notes
}

// Where names a spot on the map, as in "row 3, column 5" or "place 2".
func (h Heatmap) Where(spot Spot) string {
	start := h.Level.Level.Start().View(games.ViewOptions{})
	if start.Board == nil {
		return fmt.Sprintf("place %d", spot.Node)
	}
	at := render.Coordinates(start, spot.Point)
	return fmt.Sprintf("row %d, column %d", at.Row, at.Column)
}
