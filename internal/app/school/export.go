package school

import (
	"context"
	"crypto/rand"
	"encoding/csv"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// byteOrderMark tells a spreadsheet that a file is UTF-8.
const byteOrderMark = "\uFEFF"

// An Export is a class's marks as a file.
type Export struct {
	// CSV is empty if the export is a Workbook.
	CSV      string
	Workbook []byte
	// Notes say what the teacher should know before importing the file.
	Notes []string
	// File names the copy in the classes folder, unless FileErr says why it could not be saved.
	File    string
	FileErr error
}

// Contents returns the file as it is saved or downloaded.
func (e Export) Contents() []byte {
	if e.Workbook != nil {
		return e.Workbook
	}
	return []byte(byteOrderMark + e.CSV)
}

// An exportFormat is one way to write a mark book.
type exportFormat struct {
	name string
	// suffix follows the class's name in the file's name. Each has "marks" in it, so that an export
	// does not replace a roster that a teacher has called 7b-canvas.csv.
	suffix string
	detail Detail
	write  func(MarkBook) (Export, error)
}

var (
	detailsFormat    = exportFormat{"", "-marks.csv", WithShortest, detailsExport}
	gradebookFormats = []exportFormat{
		{"points", "-marks-points.csv", MarksOnly, pointsExport},
		{"canvas", "-marks-canvas.csv", MarksOnly, canvasExport},
		{"moodle", "-marks-moodle.csv", MarksOnly, moodleExport},
		{"xlsx", "-marks.xlsx", MarksOnly, workbookExport},
	}
)

// GradebookFormats returns the formats that [Service.ExportGradebook] accepts.
func GradebookFormats() []string {
	names := make([]string, len(gradebookFormats))
	for i, format := range gradebookFormats {
		names[i] = format.name
	}
	return names
}

// ExportMarks returns each student's status, moves and attempts as CSV, and saves a copy in the classes folder.
func (s *Service) ExportMarks(ctx context.Context, actor access.Actor, class Class) (Export, error) {
	return s.export(ctx, actor, class, detailsFormat)
}

// ExportGradebook returns a class's marks in points, in one of [GradebookFormats], and saves a copy
// in the classes folder.
func (s *Service) ExportGradebook(ctx context.Context, actor access.Actor, class Class, format string) (Export, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return Export{}, err
	}
	i := slices.Index(GradebookFormats(), strings.ToLower(format))
	if i < 0 {
		return Export{}, safe.Errorf("There is no format %q. You can export for %s.", styled.Shorten(format, 30), styled.List(GradebookFormats(), "or"))
	}
	return s.export(ctx, actor, class, gradebookFormats[i])
}

func (s *Service) export(ctx context.Context, actor access.Actor, class Class, format exportFormat) (Export, error) {
	book, err := s.MarkBook(ctx, actor, class, format.detail)
	if err != nil {
		return Export{}, err
	}
	export, err := format.write(book)
	if err != nil {
		return Export{}, err
	}
	export.Notes = append(export.Notes, book.WaitingNote()...)
	export.File = class.Name + format.suffix
	if err := s.replaceFile(export.File, export.Contents()); err != nil {
		s.log.Error("cannot save marks", "cause", err)
		export.FileErr = safe.Error("The marks could not be saved in the classes folder. The server's log says why.")
	}
	return export, nil
}

// WaitingNote returns the note that every export of the book has, if there is one.
func (b MarkBook) WaitingNote() []string {
	return noteAbout(b.Rows, "These students have a hand-in that is waiting for warren grade, and so no points for it yet", func(r MarkRow) bool {
		return slices.ContainsFunc(r.Cells, func(m MarkCell) bool { return m.IsWaiting() })
	})
}

// CanvasNotes returns the notes that only an export for Canvas would have.
func (b MarkBook) CanvasNotes() ([]string, error) {
	export, err := canvasExport(b)
	return export.Notes, err
}

// MoodleNotes returns the notes that only an export for Moodle would have.
func (b MarkBook) MoodleNotes() ([]string, error) {
	export, err := moodleExport(b)
	return export.Notes, err
}

func csvExport(rows [][]string, notes ...string) (Export, error) {
	var text strings.Builder
	err := csv.NewWriter(&text).WriteAll(rows)
	return Export{CSV: text.String(), Notes: notes}, err
}

// replaceFile writes a temporary file and renames it, because a teacher may be
// downloading the old file at that moment.
func (s *Service) replaceFile(name string, data []byte) error {
	folder, err := s.openFolder()
	if err != nil {
		return err
	}
	defer folder.Close()
	temporary := "." + rand.Text()
	defer folder.Remove(temporary) //nolint:errcheck // after the rename there is nothing to remove
	if err := folder.WriteFile(temporary, data, 0o600); err != nil {
		return err
	}
	return folder.Rename(temporary, name)
}
