package teacher

import (
	"strings"

	"warren/internal/app/moderation"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

var playerCommands = []command{
	{Name: "mute", Args: "NAME", Summary: "Take chat from a player", Run: withName((*Screens).mute)},
	{Name: "unmute", Args: "NAME", Summary: "Give it back", Run: withName((*Screens).unmute)},
	{Name: "kick", Args: "NAME", Summary: "Close a player's connections", Run: withName((*Screens).kick)},
	{Name: "ban", Args: "NAME", Summary: "Keep a name off the server", Run: withName((*Screens).ban)},
	{Name: "unban", Args: "NAME", Summary: "Let it back", Run: withName((*Screens).unban)},
	{Name: "rename", Args: "OLD NEW", Summary: "Change a player's name", Run: (*Screens).rename},
	{Name: "reset", Args: "NAME", Summary: "Give a player a new pass", Run: withName((*Screens).reset)},
	{Name: "forget", Args: "NAME|--class NAME|--load-test", Summary: "Delete a player or a class, with all their data", Run: (*Screens).forget},
}

// enrolmentWarning follows a ban or a closing, since neither stops someone who knows an enrol code.
const enrolmentWarning = "While a class's enrolment is on, anyone with its code can still take a new name and join it. To stop that, type: class set CLASS enrol off"

// withName adapts a command that takes exactly one argument.
func withName(run func(*Screens, *session.Session, string) error) func(*Screens, *session.Session, []string) error {
	return func(sc *Screens, s *session.Session, args []string) error {
		if len(args) != 1 {
			return session.ErrUsage
		}
		return run(sc, s, args[0])
	}
}

func (sc *Screens) mute(s *session.Session, name string) error {
	who, err := sc.services.Moderation.SetMuted(s.Context(), sc.actor(), name, true)
	return confirm(s, err, "%s", moderation.DescribeMute(who, true))
}

func (sc *Screens) unmute(s *session.Session, name string) error {
	who, err := sc.services.Moderation.SetMuted(s.Context(), sc.actor(), name, false)
	return confirm(s, err, "%s", moderation.DescribeMute(who, false))
}

func (sc *Screens) kick(s *session.Session, name string) error {
	who, err := sc.services.Moderation.Kick(s.Context(), sc.actor(), name)
	return confirm(s, err, "%s was kicked.", who.Name)
}

func (sc *Screens) ban(s *session.Session, name string) error {
	who, err := sc.services.Moderation.SetBanned(s.Context(), sc.actor(), name, true)
	if sc.actor().OwnClassesOnly {
		return confirm(s, err, "%s is banned from the whole server. They can still come as a guest. %s", who.Name, enrolmentWarning)
	}
	return confirm(s, err, "%s is banned. They can still come as a guest, unless you close the server. %s", who.Name, enrolmentWarning)
}

func (sc *Screens) unban(s *session.Session, name string) error {
	who, err := sc.services.Moderation.SetBanned(s.Context(), sc.actor(), name, false)
	return confirm(s, err, "%s may come back.", who.Name)
}

func (sc *Screens) rename(s *session.Session, args []string) error {
	if len(args) != 2 {
		return session.ErrUsage
	}
	before, after, err := sc.services.Moderation.Rename(s.Context(), sc.actor(), args[0], args[1])
	return confirm(s, err, "%s is now %s, with the same pass.", before, after)
}

func (sc *Screens) reset(s *session.Session, name string) error {
	who, pass, err := sc.services.Moderation.ResetPass(s.Context(), sc.actor(), name)
	if err == nil {
		s.Print(styled.Text(styled.Normal, "The old pass no longer works. Their SSH keys are removed, and their connections closed. Have them type:"), styled.Textf(styled.Key, "    login %s %s", who.Name, pass))
	}
	return err
}

func (sc *Screens) forget(s *session.Session, args []string) error {
	if len(args) != 1 || strings.HasPrefix(args[0], "--class") {
		return sc.forgetClass(s, args)
	}
	name := args[0]
	if name == "--load-test" {
		deleted, err := sc.services.Moderation.ForgetLoadTest(s.Context(), sc.actor())
		if err == nil || deleted > 0 {
			s.Print(styled.Textf(styled.Normal, "Deleted %s of load tests, with their games and scores.", render.Count(deleted, "player")))
		}
		return err
	}
	who, err := sc.services.Moderation.Forget(s.Context(), sc.actor(), name)
	err = confirm(s, err, "%s", who.Summary())
	for _, remark := range who.Remarks() {
		s.Print(styled.Text(styled.Warning, remark.String()))
	}
	return err
}
