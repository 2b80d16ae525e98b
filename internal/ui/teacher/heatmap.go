package teacher

import (
	"cmp"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

func (sc *Screens) heatmap(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) < 2 {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	heat, err := sc.services.School.Heatmap(s.Context(), sc.actor(), class, strings.Join(words[1:], " "))
	if err != nil {
		return err
	}
	entry, spots := heat.Level, heat.Spots
	start := entry.Level.Start().View(games.ViewOptions{})
	if asJSON {
		return session.PrintJSON(s, spotRows(spots, start))
	}
	s.Print(styled.Text(styled.Title, entry.Name).And(styled.Normal, ", as it now is, was played by "+render.Count(heat.Students, "student")+" of "+class.Name+"."))
	if len(spots) == 0 {
		s.Print(styled.Text(styled.Normal, "Nobody has gone wrong."))
		return nil
	}
	if board := start.Board; board != nil && !s.Plain() && (s.Width() == 0 || board.Size().Columns <= s.Width()) {
		s.Print(heatBoard(board, spots)...)
		s.Print(styled.Text(styled.Quiet, "A digit is how many went wrong there; + is ten or more."))
	}
	s.Print(spotTable(heat)...)
	return nil
}

// heatBoard draws the board with a digit on each cell where students went wrong.
func heatBoard(board games.Board, spots []school.Spot) []styled.Line {
	totals := map[games.Point]int{}
	for _, spot := range spots {
		totals[spot.Point] = spot.Total()
	}
	var lines []styled.Line
	for row, cells := range games.Rows(board) {
		var drawn styled.Line
		from := 0
		for column := range len(cells) {
			if total := totals[games.Point{Row: row, Column: column}]; total > 0 {
				drawn = drawn.And(styled.Quiet, cells[from:column]).And(styled.Rival, string("0123456789+"[min(total, 10)]))
				from = column + 1
			}
		}
		lines = append(lines, drawn.And(styled.Quiet, cells[from:]))
	}
	return lines
}

// A spotRow has a row and a column if the level is a grid, and otherwise a place.
type spotRow struct {
	Row        *int `json:"row,omitempty"`
	Column     *int `json:"column,omitempty"`
	Place      *int `json:"place,omitempty"`
	WrongTurns int  `json:"wrong_turns"`
	Deaths     int  `json:"deaths"`
}

func spotRows(spots []school.Spot, level games.View) []spotRow {
	rows := make([]spotRow, len(spots))
	for i, spot := range spots {
		rows[i] = spotRow{WrongTurns: spot.WrongTurns, Deaths: spot.Deaths}
		if level.Board != nil {
			at := render.Coordinates(level, spot.Point)
			rows[i].Row, rows[i].Column = &at.Row, &at.Column
		} else {
			rows[i].Place = &spot.Node
		}
	}
	return rows
}

func spotTable(heat school.Heatmap) []styled.Line {
	rows := []styled.Line{controls.Heading("Where", "Took a wrong turn", "Lost")}
	for _, spot := range heat.Worst() {
		rows = append(rows, styled.Text(styled.Key, heat.Where(spot)).And(styled.Normal, strconv.Itoa(spot.WrongTurns)).And(styled.Normal, strconv.Itoa(spot.Deaths)))
	}
	return styled.Table(rows)
}
