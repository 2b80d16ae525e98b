package teacher

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	Task  string `json:"task,omitempty"`
	Level string `json:"level"`
	school.Mark
	Shortest int `json:"shortest,omitempty"`
	school.Flags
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
				marks[i] = markJSON{book.Assignments[i].Task, book.Assignments[i].Level, cell.Mark, cell.Shortest, cell.Flags}
			}
			return progressJSON{row.RealName, row.StudentID, row.Player, marks}
		})
	}

	s.Print(numberedAssignments(class, book.Assignments, false)...)
	s.Print(extensionNotes(book)...)
	printMarkGrids(s, book)
	s.Print(keyToSigns(book)...)
	warnOfMissingLevels(s, book.Assignments)
	return nil
}

// rowsPerHeading is how often a grid repeats its heading at a terminal, so that one is in view on 20 rows.
const rowsPerHeading = 12

// printMarkGrids prints grids that each have as many assignments as fit the window, and at least one.
func printMarkGrids(s *session.Session, book school.MarkBook) {
	tooWide := func(row styled.Line) bool { return row.Width() > cmp.Or(s.Width(), 80) }
	for first := 0; first < len(book.Assignments); {
		end := first + 1
		for end < len(book.Assignments) && !slices.ContainsFunc(markGrid(book, first, end+1), tooWide) {
			end++
		}
		grid := markGrid(book, first, end)
		if slices.ContainsFunc(grid, tooWide) { // even one assignment does not fit beside the real names
			for i := range grid {
				grid[i] = grid[i][min(1, len(grid[i])):]
			}
		}
		s.Print(nil, grid[0])
		for i, row := range grid[1:] {
			if i > 0 && i < len(book.Rows) && i%rowsPerHeading == 0 && s.Width() > 0 && !s.Plain() && !s.CanTap() {
				s.Print(grid[0])
			}
			s.Print(row)
		}
		first = end
	}
}

var statusRoles = map[school.Status]styled.Role{
	school.Done: styled.Good, school.Late: styled.Warning, school.Tried: styled.Hint, school.Waiting: styled.Hint, school.NotStarted: styled.Quiet,
}

// markGrid draws the book's columns from first up to but not including end, with a row of totals.
func markGrid(book school.MarkBook, first, end int) []styled.Line {
	heading, totals := controls.Heading("Student", "Player"), styled.Text(styled.Quiet, "Solved").And(styled.Quiet, "")
	rows := make([]styled.Line, len(book.Rows))
	for r, row := range book.Rows {
		rows[r] = styled.Text(styled.Normal, styled.Shorten(row.RealName, 20)).And(styled.Key, row.Player)
	}
	for column := first; column < end; column++ {
		a := book.Assignments[column]
		for r, row := range book.Rows {
			cell := row.Cells[column]
			rows[r] = rows[r].And(statusRoles[cell.Status], cellText(a, cell))
		}
		heading = heading.And(styled.Title, strings.TrimSpace(strconv.Itoa(column+1)+" "+styled.Shorten(a.Task, 12)))
		totals = totals.And(styled.Quiet, strconv.Itoa(book.Solved(column))+"/"+strconv.Itoa(len(book.Rows)))
	}
	return styled.Table(slices.Concat([]styled.Line{heading}, rows, []styled.Line{totals}))
}

// cellText leaves out the points of an unnamed assignment, unless the teacher gave them.
func cellText(a school.Assignment, cell school.MarkCell) string {
	text := string(cell.Status)
	if cell.Status == school.NotStarted {
		text = "-"
	}
	if cell.Excused {
		text = "excused"
	} else if cell.Points != nil && (a.Task != "" || cell.Overridden) {
		text = strings.TrimPrefix(text+" "+school.FormatPoints(*cell.Points), "- ") // which would read as a minus
	}
	return strings.TrimSpace(text + " " + cell.Signs())
}

// keyToSigns explains the signs that the grids use, if they use any.
func keyToSigns(book school.MarkBook) []styled.Line {
	var used []string
	for _, sign := range book.Signs() {
		used = append(used, sign.Symbol+" "+sign.Meaning)
	}
	if used == nil {
		return nil
	}
	return []styled.Line{styled.Text(styled.Quiet, strings.Join(used, "; ")+". Type work CLASS PLAYER for more.")}
}

// extensionNotes gives the dates of the extensions, for which a grid has no room.
func extensionNotes(book school.MarkBook) (notes []styled.Line) {
	for column, a := range book.Assignments {
		for _, row := range book.Rows {
			if cell := row.Cells[column]; cell.Extended {
				notes = append(notes, styled.Textf(styled.Normal, "Extension: %s has until %s for %s.", row.Player, school.FormatTime(cell.Due), a.Title()))
			}
		}
	}
	return notes
}

func (sc *Screens) mark(s *session.Session, args []string) error {
	if len(args) < 4 {
		return session.ErrUsage
	}
	class, err := sc.findClass(s, args[0])
	if err != nil {
		return err
	}
	request := school.MarkRequest{Task: args[1], Player: args[2], Mark: args[3], Comment: freeText(args[4:])}
	marked, err := sc.services.School.SetMark(s.Context(), sc.actor(), class, request)
	if err != nil {
		return err
	}
	s.Print(styled.Text(styled.Good, marked.Summary()))
	s.Print(commentLines(marked.Mark)...)
	return nil
}

func commentLines(mark school.Mark) []styled.Line {
	if mark.Comment == "" {
		return nil
	}
	return []styled.Line{styled.Text(styled.Quiet, "Comment: ").And(styled.Normal, mark.Comment)}
}
