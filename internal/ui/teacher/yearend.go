package teacher

import (
	"cmp"

	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var archiveActions = []classAction{
	{"archive", "NAME", "", "Hide it from its students, and keep its marks", (*Screens).archiveClass},
	{"unarchive", "NAME", "", "Bring it back", (*Screens).unarchiveClass},
}

func remarkIfArchived(s *session.Session, class school.Class) {
	if class.Archived {
		s.Remark(class.Name + " is archived, so its students do not see it.")
	}
}

func (sc *Screens) archiveClass(s *session.Session, r classRequest) error {
	err := sc.services.School.SetArchived(s.Context(), sc.actor(), r.class, true)
	return confirm(s, err, "%s", school.DescribeArchiving(r.class, true))
}

func (sc *Screens) unarchiveClass(s *session.Session, r classRequest) error {
	err := sc.services.School.SetArchived(s.Context(), sc.actor(), r.class, false)
	return confirm(s, err, "%s", school.DescribeArchiving(r.class, false))
}

func (sc *Screens) forgetClass(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	name, yes := flags.String("class", "", ""), flags.Bool("yes", false, "")
	if words, err := controls.Parse(flags, args); err != nil || len(words) > 0 || *name == "" {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, *name)
	if err != nil {
		return err
	}
	if !*yes {
		count, err := sc.services.Moderation.CountToForget(s.Context(), sc.actor(), class)
		if err != nil {
			return err
		}
		return safe.Errorf("That permanently deletes %s with its marks and files, and %s whom no other class needs. To go ahead: forget --class %[1]s --yes",
			class.Name, render.Count(count, "player"))
	}
	gone, err := sc.services.Moderation.ForgetClass(s.Context(), sc.actor(), class)
	for _, name := range gone.Files {
		s.Print(styled.Textf(styled.Normal, "Deleted classes/%s.", styled.Clean(name)))
	}
	if err != nil {
		if gone.Players+len(gone.Files) > 0 {
			s.Print(styled.Textf(styled.Warning, "Only %s were deleted. Give the command again to finish.", gone.Counts()))
		}
		return err
	}
	for _, sentence := range gone.Sentences(class) {
		s.Print(styled.Text(styled.Normal, sentence))
	}
	return nil
}
