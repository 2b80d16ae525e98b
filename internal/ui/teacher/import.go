package teacher

import (
	"cmp"
	"fmt"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/session"
)

func (sc *Screens) importRoster(s *session.Session, r classRequest) error {
	run := sc.services.School.ImportRoster
	if r.dryRun {
		run = sc.services.School.PreviewImport
	}
	result, err := run(s.Context(), sc.actor(), r.class, r.args[0])
	if err != nil {
		return err
	}
	report := append(importDetails(result, r.class), styled.Text(styled.Good, importSummary(result, r)))
	return printHandout(s, result.Handout, report, r.asJSON)
}

func importSummary(result school.Import, r classRequest) string {
	summary := "Imported into"
	if r.dryRun {
		summary = "This was a dry run, and nothing has changed. It would import into"
	}
	summary += fmt.Sprintf(" %s: %d new, %d there already.", r.class.Name, len(result.Slips), result.Existing)
	if len(result.Joined) > 0 {
		summary += fmt.Sprintf(" Known students added: %d.", len(result.Joined))
	}
	if result.Corrected > 0 {
		summary += fmt.Sprintf(" Names or IDs corrected: %d.", result.Corrected)
	}
	return summary
}

func importDetails(result school.Import, class school.Class) []styled.Line {
	lines := []styled.Line{styled.Text(styled.Normal, describeColumns(result))}
	for _, row := range result.SkippedRows {
		lines = append(lines, styled.Textf(styled.Normal, "Skipped line %d (%s): ", row.Line, row.Why).And(styled.Data, styled.Shorten(row.Text, maxSkippedText)))
	}
	for _, joined := range result.Joined {
		from := "is known from an earlier class"
		if joined.Returned {
			from = "was in " + class.Name + " before"
		} else if len(joined.Classes) > 0 {
			from = "is also in " + styled.List(joined.Classes, "and")
		}
		lines = append(lines, styled.Textf(styled.Normal, "%s %s, and keeps the same player and pass.", describeStudent(joined.Student), from))
	}
	for _, d := range result.Differences {
		text := fmt.Sprintf("%s's %s changes from %s to %s.", d.Player, d.Field, d.Stored, d.Listed)
		if d.Kept {
			text = fmt.Sprintf("%s keeps the ID %s, which another class uses. To take the roster's, type: student %[1]s --id %[3]s", d.Player, d.Stored, d.Listed)
		}
		lines = append(lines, styled.Text(styled.Normal, text))
	}
	for _, each := range result.Guessed {
		lines = append(lines, styled.Textf(styled.Normal, "%s shares a name with another student. Check that %s is theirs.", describeStudent(each), cmp.Or(each.StudentID, each.Email)))
	}
	if len(result.Absent) > 0 {
		names := make([]string, len(result.Absent))
		for i, each := range result.Absent {
			names[i] = describeStudent(each)
		}
		lines = append(lines, styled.Textf(styled.Normal, "Not on the roster, but still in the class: %s. To take one out, type: ", strings.Join(names, ", ")).
			And(styled.Key, "class drop "+class.Name+" PLAYER"))
	}
	return append(lines, duplicateAdvice(result.Duplicates)...)
}

// maxSkippedText is how much of a skipped row is shown, in screen cells.
const maxSkippedText = 100

func describeColumns(result school.Import) string {
	names, ids, emails := "The file has no header.", "No ID column was found.", "No e-mail column was found."
	if len(result.NameColumns) > 0 {
		names = "Names are from " + styled.List(result.NameColumns, "and") + "."
	}
	if result.IDColumn != "" {
		ids = "IDs are from " + result.IDColumn + "."
	}
	if result.EmailColumn != "" {
		emails = "E-mail addresses are from " + result.EmailColumn + "."
	}
	return names + " " + ids + " " + emails
}
