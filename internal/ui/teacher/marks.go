package teacher

import (
	"cmp"
	"slices"
	"strconv"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

type progressJSON struct {
	Name   string     `json:"name"`
	ID     string     `json:"id"`
	Player string     `json:"player"`
	Marks  []markJSON `json:"assignments"`
}

type markJSON struct {
	Level string `json:"level"`
	school.Mark
	Shortest int `json:"shortest,omitempty"`
}

func (sc *Screens) progress(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) != 1 {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	detail := school.MarksOnly
	if asJSON {
		detail = school.WithShortest
	}
	book, err := sc.services.School.MarkBook(s.Context(), sc.actor(), class, detail)
	if err != nil {
		return err
	}
	if asJSON {
		return controls.PrintJSON(s, book.Rows, func(row school.MarkRow) progressJSON {
			marks := make([]markJSON, len(row.Cells))
			for i, cell := range row.Cells {
				marks[i] = markJSON{book.Assignments[i].Level, cell.Mark, cell.Shortest}
			}
			return progressJSON{row.RealName, row.StudentID, row.Player, marks}
		})
	}

	s.Print(numberedAssignments(class, book.Assignments)...)
	// Each grid has as many assignments as fit the window, and at least one.
	tooWide := func(row styled.Line) bool { return row.Width() > cmp.Or(s.Width(), 80) }
	for first := 0; first < len(book.Assignments); {
		end := first + 1
		for end < len(book.Assignments) && !slices.ContainsFunc(markGrid(book, first, end+1), tooWide) {
			end++
		}
		s.Print(nil)
		s.Print(markGrid(book, first, end)...)
		first = end
	}
	return nil
}

var statusRoles = map[school.Status]styled.Role{school.Done: styled.Good, school.Late: styled.Warning, school.Tried: styled.Hint}

// markGrid draws the book's columns from first up to but not including end, with a row of totals.
func markGrid(book school.MarkBook, first, end int) []styled.Line {
	heading, totals := controls.Heading("Student", "Player"), styled.Text(styled.Quiet, "Solved").And(styled.Quiet, "")
	rows := make([]styled.Line, len(book.Rows))
	for r, row := range book.Rows {
		rows[r] = styled.Text(styled.Normal, styled.Shorten(row.RealName, 20)).And(styled.Key, row.Player)
	}
	for column := first; column < end; column++ {
		solved := 0
		for r, row := range book.Rows {
			mark := row.Cells[column]
			if mark.IsSolved() {
				solved++
			}
			if mark.Status == school.NotStarted {
				rows[r] = rows[r].And(styled.Quiet, "-")
			} else {
				rows[r] = rows[r].And(statusRoles[mark.Status], string(mark.Status))
			}
		}
		heading = heading.And(styled.Title, strconv.Itoa(column+1))
		totals = totals.And(styled.Quiet, strconv.Itoa(solved)+"/"+strconv.Itoa(len(book.Rows)))
	}
	return styled.Table(slices.Concat([]styled.Line{heading}, rows, []styled.Line{totals}))
}
