package teacher

import (
	"errors"
	"fmt"
	"strings"

	"warren/internal/app/moderation"
	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var lessonCommands = []command{
	{Name: "who", Args: "[CLASS] [--json]", Summary: "List who is online", Run: (*Screens).who},
	{Name: "observe", Args: "NAME", Summary: "Watch one player's game", Run: withName((*Screens).observe)},
	{Name: "chat", Args: "[CLASS] [--json]", Summary: "Read the last week's chat", Run: (*Screens).chat},
	{Name: "announce", Args: "TEXT [--class CLASS]", Summary: "Say something to everyone, or to a class", Run: (*Screens).announce},
	{Name: "pause", Args: "[CLASS]", Summary: "Stop play, and the clocks", Run: (*Screens).pause},
	{Name: "unpause", Args: "[CLASS]", Summary: "Let play go on", Run: (*Screens).unpause},
	{Name: "close", Summary: "Close the server to all but class members", Run: (*Screens).closeServer},
	{Name: "open", Summary: "Open it to everyone again", Run: (*Screens).openServer},
}

// classOrEveryone finds a class by name. An empty name means the whole server.
func (sc *Screens) classOrEveryone(s *session.Session, name string) (school.Class, error) {
	if name == "" {
		return moderation.Everyone, nil
	}
	return sc.findClass(s, name)
}

// parseClassListing reads the arguments [CLASS] [--json].
func (sc *Screens) parseClassListing(s *session.Session, args []string) (class school.Class, asJSON bool, err error) {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil {
		return school.Class{}, false, err
	}
	class, err = sc.classOrEveryone(s, strings.Join(words, " "))
	return class, asJSON, err
}

func (sc *Screens) describeAudience(class school.Class) string {
	switch {
	case class != moderation.Everyone:
		return "class " + class.Name
	case sc.actor().OwnClassesOnly:
		return "your classes"
	}
	return "everyone"
}

// announce looks for --class by hand, so that any other word of the text may begin with a dash.
func (sc *Screens) announce(s *session.Session, args []string) error {
	var words []string
	className := ""
	for i := 0; i < len(args); i++ {
		if strings.EqualFold(args[i], "--class") && i+1 < len(args) {
			i++
			className = args[i]
		} else {
			words = append(words, args[i])
		}
	}
	if len(words) == 0 {
		return session.ErrUsage
	}
	class, err := sc.classOrEveryone(s, className)
	if err != nil {
		return err
	}
	reached, err := sc.services.Moderation.Announce(s.Context(), sc.actor(), class, strings.Join(words, " "))
	return confirm(s, err, "Announced to %s.", render.Count(reached, "connection"))
}

// confirm prints a message if an order was carried out, and otherwise returns err. An order
// that is not saved yet was carried out, so it gets the message and then a warning.
func confirm(s *session.Session, err error, format string, args ...any) error {
	return confirmWith(s, err, styled.Textf(styled.Normal, format, args...))
}

// confirmWith is like confirm, for a message that is already styled.
func confirmWith(s *session.Session, err error, message styled.Line) error {
	unsaved := errors.Is(err, moderation.ErrNotSavedYet)
	if err != nil && !unsaved {
		return err
	}
	s.Print(message)
	if unsaved {
		s.Warn(moderation.ErrNotSavedYet.Error())
	}
	return nil
}

// parseAudience reads the class of pause or unpause, which may follow --class.
func (sc *Screens) parseAudience(s *session.Session, args []string) (school.Class, error) {
	flags := controls.NewFlags()
	className := flags.String("class", "", "")
	words, err := controls.Parse(flags, args)
	if err != nil {
		return school.Class{}, err
	}
	return sc.classOrEveryone(s, *className+strings.Join(words, " "))
}

func (sc *Screens) pause(s *session.Session, args []string) error {
	class, err := sc.parseAudience(s, args)
	if err != nil {
		return err
	}
	err = sc.services.Moderation.Pause(s.Context(), sc.actor(), class)
	return confirm(s, err, "Paused for %s, until you type unpause.", sc.describeAudience(class))
}

func (sc *Screens) unpause(s *session.Session, args []string) error {
	class, err := sc.parseAudience(s, args)
	if err != nil {
		return err
	}
	remaining, err := sc.services.Moderation.Unpause(s.Context(), sc.actor(), class)
	if !remaining.Any() {
		return confirm(s, err, "Play goes on for %s.", sc.describeAudience(class))
	}
	var sentences []string
	if remaining.Server && sc.actor().OwnClassesOnly {
		sentences = append(sentences, "The whole server is still paused, which only an administrator can end.")
	} else if remaining.Server {
		sentences = append(sentences, "The whole server is still paused. Type unpause alone to end that.")
	}
	for _, other := range remaining.Classes {
		sentences = append(sentences, fmt.Sprintf("Students of %s who are also in class %s are still paused. Type unpause %[2]s to end that.", class.Name, other))
	}
	if remaining.AnotherClass {
		sentences = append(sentences, "Your students who are also in another class are still paused, until its teacher ends that.")
	}
	return confirmWith(s, err, styled.Text(styled.Warning, strings.Join(sentences, " ")))
}

func (sc *Screens) closeServer(s *session.Session, _ []string) error {
	err := sc.services.Moderation.SetClosed(s.Context(), sc.actor(), true)
	return confirm(s, err, "Only class members can play now, until you type open. %s", enrolmentWarning)
}

func (sc *Screens) openServer(s *session.Session, _ []string) error {
	err := sc.services.Moderation.SetClosed(s.Context(), sc.actor(), false)
	if pauses, refusal := sc.services.Moderation.Pauses(s.Context(), sc.actor()); refusal == nil && pauses.Any() {
		return confirmWith(s, err, styled.Textf(styled.Warning, "The server is open, but play is still paused for %s. Type unpause to end that.", pauses))
	}
	return confirm(s, err, "Everyone can play.")
}
