package teacher

import (
	"strings"

	"warren/internal/text/styled"
	"warren/session"
)

var exportCommands = []command{
	{Name: "export", Args: "CLASS", Summary: "Give the marks as CSV", Run: withName((*Screens).export)},
}

func (sc *Screens) export(s *session.Session, className string) error {
	class, err := sc.findClass(s, className)
	if err != nil {
		return err
	}
	export, err := sc.services.School.ExportMarks(s.Context(), sc.actor(), class)
	if err != nil {
		return err
	}
	for row := range strings.Lines(export.CSV) {
		s.Print(styled.Text(styled.Data, strings.TrimSuffix(row, "\n")))
	}
	if export.FileErr == nil {
		s.Remark("Saved as classes/" + export.File + ", to fetch with scp or sftp.")
	}
	return export.FileErr
}
