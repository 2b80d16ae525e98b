package teacher

import (
	"bytes"
	"crypto/rand"
	"encoding/csv"
	"strconv"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

// byteOrderMark tells a spreadsheet that a file is UTF-8.
const byteOrderMark = "\uFEFF"

func (d *Desk) export(s *session.Session, args []string) error {
	if len(args) != 1 {
		return session.ErrUsage
	}
	book, err := d.markBook(s.Context(), args[0])
	if err != nil {
		return err
	}
	var sheet bytes.Buffer
	if err := csv.NewWriter(&sheet).WriteAll(book.cells()); err != nil {
		return err
	}
	for row := range strings.Lines(sheet.String()) {
		s.Print(styled.Text(styled.Data, strings.TrimSuffix(row, "\n")))
	}
	name := book.class.Name + "-marks.csv"
	if err := d.saveMarks(name, byteOrderMark+sheet.String()); err != nil {
		return safe.Errorf("The marks could not be saved in the classes folder: %v", err)
	}
	s.Remark("Saved as classes/" + name + ", to fetch with scp or sftp.")
	return nil
}

// saveMarks replaces the file whole, since it may be being fetched.
func (d *Desk) saveMarks(name, text string) error {
	folder, err := d.openClassesDir()
	if err != nil {
		return err
	}
	defer folder.Close()
	draft := "." + rand.Text()
	defer folder.Remove(draft) //nolint:errcheck // it is gone once renamed
	if err := folder.WriteFile(draft, []byte(text), 0o600); err != nil {
		return err
	}
	return folder.Rename(draft, name)
}

func (b markBook) cells() [][]string {
	header := []string{"name", "id", "player"}
	for _, a := range b.assigned {
		for _, column := range []string{"status", "best moves", "shortest", "attempts", "first solved"} {
			header = append(header, textCell(a.Level+" "+column))
		}
	}
	rows := [][]string{header}
	for _, student := range b.rows {
		row := []string{textCell(student.Name), textCell(student.ID), textCell(student.Player)}
		for _, m := range student.Marks {
			row = append(row, string(m.Status), movesCell(m.Best), movesCell(m.Shortest), strconv.Itoa(m.Attempts), school.When(m.Solved))
		}
		rows = append(rows, row)
	}
	return rows
}

// textCell keeps a spreadsheet from taking text for a formula.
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
