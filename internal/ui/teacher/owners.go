package teacher

import (
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/session"
)

var sharingActions = []classAction{
	{"share", "NAME TEACHER", "", "Let another teacher teach it", (*Screens).shareClass},
	{"unshare", "NAME TEACHER", "", "Undo that", (*Screens).unshareClass},
}

func (sc *Screens) shareClass(s *session.Session, r classRequest) error {
	teacher, err := sc.services.School.Share(s.Context(), sc.actor(), r.class, r.args[0])
	return confirm(s, err, "%s", school.DescribeShare(r.class, teacher))
}

func (sc *Screens) unshareClass(s *session.Session, r classRequest) error {
	teacher, err := sc.services.School.Unshare(s.Context(), sc.actor(), r.class, r.args[0])
	return confirm(s, err, "%s", school.DescribeUnshare(r.class, teacher))
}

// classNotes returns a line for each class that is archived, shared, or not the actor's own.
func (sc *Screens) classNotes(classes []school.ClassSummary) (notes []styled.Line) {
	self := sc.actor().Teacher
	for _, c := range classes {
		var facts []string
		if c.Archived {
			facts = append(facts, "archived")
		}
		if c.Owner != "" && c.Owner != self {
			facts = append(facts, "owned by "+c.Owner)
		}
		if len(c.SharedWith) > 0 {
			facts = append(facts, "shared with "+strings.Join(c.SharedWith, ", "))
		}
		if len(facts) > 0 {
			notes = append(notes, styled.Textf(styled.Quiet, "%s is %s.", c.Name, strings.Join(facts, "; ")))
		}
	}
	return notes
}
