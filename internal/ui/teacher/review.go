package teacher

import (
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

var reviewCommands = []command{
	{Name: "approve", Args: "LEVEL [VERSION]", Summary: "List a published level for everyone", Run: (*Screens).approve},
	{Name: "reject", Args: "LEVEL", Summary: "Withdraw a published level", Run: (*Screens).reject},
}

func (sc *Screens) approve(s *session.Session, args []string) error {
	if len(args) == 1 {
		args = append(args, "")
	} else if len(args) != 2 {
		return session.ErrUsage
	}
	level, err := sc.services.Publishing.Approve(s.Context(), sc.actor(), args[0], args[1])
	if err == nil {
		s.Print(styled.Textf(styled.Good, "Approved %s, version %s. Everyone can play it.", level.Name, level.Version))
	}
	return err
}

func (sc *Screens) reject(s *session.Session, args []string) error {
	if len(args) != 1 {
		return session.ErrUsage
	}
	level, err := sc.services.Publishing.Reject(s.Context(), sc.actor(), args[0])
	if err == nil {
		s.Print(styled.Textf(styled.Good, "Rejected %s. Only %s and teachers can play it.", level.Name, level.Author))
	}
	return err
}

// Reminders tells a teacher how many published levels are waiting.
func (sc *Screens) Reminders(*session.Session) []styled.Line {
	count, err := sc.services.Publishing.CountWaiting(sc.actor())
	if err != nil || count == 0 {
		return nil
	}
	return []styled.Line{styled.Textf(styled.Hint, "Waiting for approval: %s. Type published.", render.Count(count, "level"))}
}
