package teacher

import (
	"cmp"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var exportCommands = []command{{
	Name: "export", Args: "CLASS [--for " + strings.Join(school.GradebookFormats(), "|") + "]",
	Summary: "Give the marks as CSV, or for a gradebook", Run: (*Screens).export,
}}

func (sc *Screens) export(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	format := flags.String("for", "", "")
	words, err := controls.Parse(flags, args)
	if err != nil || len(words) != 1 {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	var export school.Export
	if flags.Changed("for") {
		export, err = sc.services.School.ExportGradebook(s.Context(), sc.actor(), class, *format)
	} else {
		export, err = sc.services.School.ExportMarks(s.Context(), sc.actor(), class)
	}
	if err != nil {
		return err
	}
	if export.Workbook != nil && !s.WriteFile(export.Workbook) {
		s.Remark("A workbook cannot be shown here.")
	}
	for row := range strings.Lines(export.CSV) {
		s.Print(styled.Text(styled.Data, strings.TrimSuffix(row, "\n")))
	}
	for _, note := range export.Notes {
		s.Remark(note)
	}
	if export.FileErr == nil {
		s.Remark("Saved as classes/" + export.File + ", to fetch with scp or sftp.")
	}
	return export.FileErr
}
