package school

import (
	"context"
	"crypto/rand"
	"encoding/csv"
	"strconv"
	"strings"

	"warren/internal/app/access"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// byteOrderMark tells a spreadsheet that a file is UTF-8.
const byteOrderMark = "\uFEFF"

// An Export is a class's marks as CSV.
type Export struct {
	CSV string
	// File names the copy in the classes folder, unless FileErr says why it could not be saved.
	File    string
	FileErr error
}

// ExportMarks returns a class's marks as CSV, and saves a copy in the classes folder.
func (s *Service) ExportMarks(ctx context.Context, actor access.Actor, class Class) (Export, error) {
	book, err := s.MarkBook(ctx, actor, class, WithShortest)
	if err != nil {
		return Export{}, err
	}
	var sheet strings.Builder
	if err := csv.NewWriter(&sheet).WriteAll(book.spreadsheet()); err != nil {
		return Export{}, err
	}
	export := Export{CSV: sheet.String(), File: class.Name + "-marks.csv"}
	if err := s.replaceFile(export.File, byteOrderMark+export.CSV); err != nil {
		s.log.Error("cannot save marks", "cause", err)
		export.FileErr = safe.Error("The marks could not be saved in the classes folder. The server's log says why.")
	}
	return export, nil
}

// replaceFile writes a temporary file and renames it, because a teacher may be
// downloading the old file at that moment.
func (s *Service) replaceFile(name, text string) error {
	folder, err := s.openFolder()
	if err != nil {
		return err
	}
	defer folder.Close()
	temporary := "." + rand.Text()
	defer folder.Remove(temporary) //nolint:errcheck // after the rename there is nothing to remove
	if err := folder.WriteFile(temporary, []byte(text), 0o600); err != nil {
		return err
	}
	return folder.Rename(temporary, name)
}

// spreadsheet returns the book's rows, below a header. Scripts rely on these columns.
func (b MarkBook) spreadsheet() [][]string {
	header := []string{"name", "id", "player"}
	for _, a := range b.Assignments {
		for _, column := range []string{"status", "best moves", "shortest", "attempts", "first solved"} {
			header = append(header, textCell(a.Level+" "+column))
		}
	}
	rows := [][]string{header}
	for _, student := range b.Rows {
		row := []string{textCell(student.RealName), textCell(student.StudentID), textCell(student.Player)}
		for _, m := range student.Cells {
			row = append(row, string(m.Status), movesCell(m.Best), movesCell(m.Shortest), strconv.Itoa(m.Attempts), FormatTime(m.Solved))
		}
		rows = append(rows, row)
	}
	return rows
}

// textCell puts an apostrophe before text that a spreadsheet would run as a formula.
func textCell(text string) string {
	text = styled.Clean(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

func movesCell(moves int) string {
	if moves == 0 {
		return ""
	}
	return strconv.Itoa(moves)
}
