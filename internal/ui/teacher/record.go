package teacher

import (
	"cmp"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var studentCommands = []command{
	{Name: "student", Args: "PLAYER [--id ID] [REAL NAME...]", Summary: "Show or correct a student's record", Run: (*Screens).student},
	{Name: "merge", Args: "PLAYER INTO", Summary: "Join two players who are one student", Run: (*Screens).merge},
}

type recordJSON struct {
	studentJSON
	Classes []string `json:"classes"`
}

func (sc *Screens) student(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	id, email, asJSON := flags.String("id", "", ""), flags.String("email", "", ""), flags.Bool("json", false, "")
	words, err := controls.Parse(flags, args)
	if err != nil || len(words) == 0 {
		return cmp.Or(err, session.ErrUsage)
	}
	var change school.RecordChange
	if len(words) > 1 {
		change.RealName = unquoted(strings.Join(words[1:], " "))
	}
	if flags.Changed("id") {
		change.ID = unquoted(*id)
	}
	if flags.Changed("email") {
		change.Email = unquoted(*email)
	}
	var record school.Record
	if change == (school.RecordChange{}) {
		record, err = sc.services.School.Record(s.Context(), sc.actor(), words[0])
	} else {
		record, err = sc.services.School.CorrectRecord(s.Context(), sc.actor(), words[0], change)
	}
	switch {
	case err != nil:
		return err
	case *asJSON:
		return session.PrintJSON(s, []recordJSON{{toStudentJSON(record.Student), append([]string{}, record.Classes...)}})
	}
	s.Print(recordLines(record)...)
	return nil
}

// unquoted removes quotes from round a value. The prompt is not a shell, but people type them from habit.
func unquoted(typed string) *string {
	for _, quote := range []string{`"`, `'`} {
		if len(typed) > 1 && strings.HasPrefix(typed, quote) && strings.HasSuffix(typed, quote) {
			return new(typed[1 : len(typed)-1])
		}
	}
	return &typed
}

func recordLines(r school.Record) []styled.Line {
	var rows []styled.Line
	for _, row := range [][2]string{{"Player", r.Player}, {"Name", r.RealName}, {"ID", r.StudentID}, {"E-mail", r.Email}, {"Classes", strings.Join(r.Classes, ", ")}} {
		rows = append(rows, styled.Text(styled.Quiet, row[0]).And(styled.Data, cmp.Or(row[1], "(none)")))
	}
	return styled.Table(rows)
}

func (sc *Screens) merge(s *session.Session, args []string) error {
	if len(args) != 2 {
		return session.ErrUsage
	}
	merged, err := sc.services.School.Merge(s.Context(), sc.actor(), args[0], args[1])
	if err != nil {
		return err
	}
	s.Print(styled.Text(styled.Good, merged.String()))
	s.Print(recordLines(merged.Into)...)
	for _, note := range merged.Notes() {
		s.Print(styled.Text(styled.Normal, note))
	}
	for _, mark := range merged.Lowered {
		s.Remark(mark.String() + " You can set it with mark.")
	}
	for _, class := range merged.OverriddenIn {
		s.Print(styled.Text(styled.Normal, school.OverrideWarning(class)+" Check it with: ").And(styled.Key, "work "+class+" "+merged.Into.Player))
	}
	return nil
}
