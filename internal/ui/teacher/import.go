package teacher

import (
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
	return summary + " " + r.class.Name + ": " + result.Counts()
}

func importDetails(result school.Import, class school.Class) []styled.Line {
	lines := []styled.Line{styled.Text(styled.Normal, result.Columns())}
	for _, row := range result.SkippedRows {
		lines = append(lines, styled.Textf(styled.Normal, "Skipped line %d (%s): ", row.Line, row.Why).And(styled.Data, styled.Shorten(row.Text, maxSkippedText)))
	}
	for _, joined := range result.Joined {
		lines = append(lines, styled.Text(styled.Normal, joined.Describe(class)))
	}
	for _, d := range result.Differences {
		text := d.String()
		if d.Kept {
			text += fmt.Sprintf(" To take the roster's, type: student %s --id %s", d.Player, d.Listed)
		}
		lines = append(lines, styled.Text(styled.Normal, text))
	}
	for _, doubt := range result.Doubts() {
		lines = append(lines, styled.Text(styled.Normal, doubt))
	}
	if len(result.Absent) > 0 {
		names := make([]string, len(result.Absent))
		for i, each := range result.Absent {
			names[i] = each.Label()
		}
		lines = append(lines, styled.Textf(styled.Normal, "Not on the roster, but still in the class: %s. To take one out, type: ", strings.Join(names, ", ")).
			And(styled.Key, "class drop "+class.Name+" PLAYER"))
	}
	return append(lines, duplicateAdvice(result.Duplicates)...)
}

// maxSkippedText is how much of a skipped row is shown, in screen cells.
const maxSkippedText = 100
