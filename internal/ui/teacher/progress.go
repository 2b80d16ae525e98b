package teacher

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A markBook is a class's students by its assignments.
type markBook struct {
	class    store.Class
	assigned []store.Assignment
	rows     []markRow
}

type markRow struct {
	Name   string      `json:"name"`
	ID     string      `json:"id"`
	Player string      `json:"player"`
	Marks  []levelMark `json:"assignments"`
}

type levelMark struct {
	Level string `json:"level"`
	school.Mark
	Shortest int `json:"shortest,omitempty"`
}

func (d *Desk) markBook(ctx context.Context, className string) (book markBook, err error) {
	if book.class, err = d.class(ctx, className); err != nil {
		return book, err
	}
	if book.assigned, err = d.Store.Assignments(ctx, book.class.ID); err != nil {
		return book, err
	}
	students, err := d.Store.Students(ctx, book.class.ID)
	if err != nil {
		return book, err
	}
	marker := school.Marker{Store: d.Store, Levels: d.Levels}
	for _, student := range students {
		row := markRow{student.RealName, student.StudentID, student.Player, []levelMark{}}
		for _, a := range book.assigned {
			mark, err := marker.Mark(ctx, a, student.PlayerID)
			if err != nil {
				return book, err
			}
			shortest, err := marker.Shortest(ctx, a, student.PlayerID, mark)
			if err != nil {
				return book, err
			}
			row.Marks = append(row.Marks, levelMark{a.Level, mark, shortest})
		}
		book.rows = append(book.rows, row)
	}
	return book, nil
}

func (d *Desk) progress(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	words, err := controls.Parse(flags, args)
	if err != nil || len(words) != 1 {
		return session.ErrUsage
	}
	book, err := d.markBook(s.Context(), words[0])
	if err != nil {
		return err
	}
	if *asJSON {
		return session.PrintJSON(s, book.rows)
	}
	s.Print(assignmentKey(book.class, book.assigned)...)
	// Assignments that do not fit go in further grids.
	for first := 0; first < len(book.assigned); {
		end := first + 1
		for end < len(book.assigned) && book.fits(first, end+1, cmp.Or(s.Width(), 80)) {
			end++
		}
		s.Print(nil)
		s.Print(book.grid(first, end)...)
		first = end
	}
	return nil
}

func (b markBook) fits(first, end, width int) bool {
	return !slices.ContainsFunc(b.grid(first, end), func(row styled.Line) bool { return row.Width() > width })
}

var statusRoles = map[school.Status]styled.Role{school.Done: styled.Good, school.Late: styled.Warning, school.Tried: styled.Hint}

func (b markBook) grid(first, end int) []styled.Line {
	heading, totals := controls.Heading("Student", "Player"), styled.Text(styled.Quiet, "Solved").And(styled.Quiet, "")
	rows := make([]styled.Line, len(b.rows))
	for r, row := range b.rows {
		rows[r] = styled.Text(styled.Normal, styled.Shorten(row.Name, 20)).And(styled.Key, row.Player)
	}
	for i := first; i < end; i++ {
		solved := 0
		for r, row := range b.rows {
			mark := row.Marks[i]
			if !mark.Open() {
				solved++
			}
			if mark.Status == school.NotStarted {
				rows[r] = rows[r].And(styled.Quiet, "-")
			} else {
				rows[r] = rows[r].And(statusRoles[mark.Status], string(mark.Status))
			}
		}
		heading = heading.And(styled.Title, strconv.Itoa(i+1))
		totals = totals.And(styled.Quiet, strconv.Itoa(solved)+"/"+strconv.Itoa(len(b.rows)))
	}
	return styled.Table(slices.Concat([]styled.Line{heading}, rows, []styled.Line{totals}))
}
