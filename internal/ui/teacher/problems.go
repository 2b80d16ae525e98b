package teacher

import (
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var levelCommands = []command{
	{"problems", "[--json]", "List the level files that do not load, and why", (*Desk).problems},
}

func (d *Desk) problems(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	if words, err := controls.Parse(flags, args); err != nil || len(words) > 0 {
		return session.ErrUsage
	}
	reports := d.Problems()
	if *asJSON {
		return session.PrintJSON(s, reports)
	}
	if len(reports) == 0 {
		s.Print(styled.Text(styled.Good, "Every level file loads."))
	}
	for _, report := range reports {
		s.Print(styled.Text(styled.Normal, styled.Clean(report.Err.Error())))
	}
	return nil
}
