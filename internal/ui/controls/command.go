package controls

import (
	"slices"

	"warren/session"
)

// A Command is a [session.Command] whose functions take one connection's screens as
// an argument. One table of such commands can therefore serve every session.
type Command[Screens any] struct {
	Name, Args, Secret, Summary, Group string
	Menu                               int
	// Allowed, if set, returns the reason that the command cannot be given now.
	// Help leaves the command out while there is one.
	Allowed func(Screens) error
	// Run may return any error. The player sees it after it has been through [Explain].
	Run func(Screens, *session.Session, []string) error
}

// Bind turns commands into rows of a session's table. screensOf finds the screens
// that belong to a session.
func Bind[Screens any](commands []Command[Screens], screensOf func(*session.Session) Screens) []session.Command {
	table := make([]session.Command, len(commands))
	for i, c := range commands {
		table[i] = session.Command{Name: c.Name, Args: c.Args, Secret: c.Secret, Summary: c.Summary, Group: c.Group, Menu: c.Menu}
		table[i].Run = func(s *session.Session, args []string) error { return Explain(s, c.Run(screensOf(s), s, args)) }
		if c.Allowed != nil {
			table[i].AllowedFor = func(s *session.Session) error { return c.Allowed(screensOf(s)) }
		}
	}
	return table
}

// InGroup returns a copy of commands that help lists under a group.
func InGroup[Screens any](group string, commands []Command[Screens]) []Command[Screens] {
	grouped := slices.Clone(commands)
	for i := range grouped {
		grouped[i].Group = group
	}
	return grouped
}
