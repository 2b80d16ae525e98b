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
	gone, into := merged.Gone, merged.Into
	s.Print(styled.Textf(styled.Good, "Merged %s into %s, who has the work of both. The student logs in as %[2]s, with %[2]s's pass.", gone.Player, into.Player))
	s.Print(recordLines(into)...)
	for _, field := range [][3]string{{"name", gone.RealName, into.RealName}, {"ID", gone.StudentID, into.StudentID}, {"e-mail address", gone.Email, into.Email}} {
		if field[1] != "" && field[1] != field[2] {
			s.Print(styled.Textf(styled.Normal, "%s had the %s %s, which was not kept.", gone.Player, field[0], field[1]))
		}
	}
	for _, level := range merged.RenamedLevels {
		s.Print(styled.Textf(styled.Normal, "Both had published a level called %s, so %s's is now called %s.", level.Old, gone.Player, level.New))
	}
	for _, mark := range merged.Lowered {
		change := " fell from " + school.FormatPoints(mark.From) + " to " + school.FormatPoints(mark.To)
		if mark.Waiting {
			change = " was " + school.FormatPoints(mark.From) + ", and now rests on another hand-in, which waits for warren grade"
		}
		s.Remark("The mark for " + mark.Title + " in " + mark.ClassName + change + ". You can set it with mark.")
	}
	for _, class := range merged.OverriddenIn {
		s.Print(styled.Textf(styled.Normal, "A mark that was set by hand in %s still applies. Check it with: ", class).And(styled.Key, "work "+class+" "+into.Player))
	}
	if merged.Banned {
		s.Print(styled.Textf(styled.Normal, "One of them was banned, so %s is.", into.Player))
	}
	if merged.Muted {
		s.Print(styled.Textf(styled.Normal, "One of them was muted, so %s is.", into.Player))
	}
	return nil
}
