package teacher

import (
	"context"
	"strings"

	"warren/internal/app/presence"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var liveCommands = []command{
	{"who", "[CLASS] [--json]", "List who is connected", (*Desk).who},
	{"observe", "NAME", "Watch one player's game", (*Desk).observe},
	{"announce", "TEXT [--class CLASS]", "Say something to everyone, or to a class", (*Desk).announce},
	{"pause", "[CLASS]", "Stop play, and the clocks", pausing(true)},
	{"unpause", "[CLASS]", "Let play go on", pausing(false)},
	{"close", "", "Close the server to all but class members", closing(true)},
	{"open", "", "Open it to everyone again", closing(false)},
}

const maxAnnouncement = 300 // screen cells

// audience gives a class's ID and a phrase for it, or with no name, everyone's.
func (d *Desk) audience(ctx context.Context, className string) (classID, phrase string, err error) {
	if className == "" {
		return "", "everyone", nil
	}
	class, err := d.class(ctx, className)
	return class.ID, "class " + class.Name, err
}

// announce parses no flag but its own, so that the text may hold any dashes.
func (d *Desk) announce(s *session.Session, args []string) error {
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
	text := strings.Join(words, " ")
	if text == "" {
		return session.ErrUsage
	}
	if styled.Width(text) > maxAnnouncement {
		return safe.Errorf("That is too long to announce. The limit is %d characters.", maxAnnouncement)
	}
	classID, _, err := d.audience(s.Context(), className)
	if err != nil {
		return err
	}
	reached := d.Visits.Send(s.Context(), presence.Order{Kind: presence.Announce, ClassID: classID, Text: text})
	s.Print(styled.Text(styled.Normal, "Announced to "+render.Count(reached, "connection")+"."))
	return nil
}

func pausing(on bool) func(*Desk, *session.Session, []string) error {
	return func(d *Desk, s *session.Session, args []string) error {
		flags := controls.NewFlags()
		className := flags.String("class", "", "")
		words, err := controls.Parse(flags, args)
		if err != nil {
			return err
		}
		classID, whom, err := d.audience(s.Context(), *className+strings.Join(words, " "))
		if err != nil {
			return err
		}
		if !on && classID == "" {
			return d.unpauseAll(s)
		}
		if err := d.setSwitch(s.Context(), presence.Paused+classID, on); err != nil {
			return err
		}
		switch {
		case on:
			s.Print(styled.Textf(styled.Normal, "Paused for %s, until you type unpause.", whom))
		case d.Visits.IsOn(presence.Paused):
			s.Warn("The whole server is still paused. Type unpause alone to end that.")
		default:
			s.Print(styled.Textf(styled.Normal, "Play goes on for %s.", whom))
		}
		return nil
	}
}

func (d *Desk) unpauseAll(s *session.Session) error {
	switches, err := d.Store.Switches(s.Context())
	for _, name := range switches {
		if err == nil && strings.HasPrefix(name, presence.Paused) {
			err = d.setSwitch(s.Context(), name, false)
		}
	}
	if err == nil {
		s.Print(styled.Text(styled.Normal, "Play goes on for everyone."))
	}
	return err
}

func closing(on bool) func(*Desk, *session.Session, []string) error {
	return func(d *Desk, s *session.Session, _ []string) error {
		if err := d.setSwitch(s.Context(), presence.Closed, on); err != nil {
			return err
		}
		if on {
			s.Print(styled.Text(styled.Normal, "Only class members can play now, until you type open."))
		} else {
			s.Print(styled.Text(styled.Normal, "Everyone can play."))
		}
		return nil
	}
}

// setSwitch stores a switch, so that it outlasts a restart, and then applies it.
func (d *Desk) setSwitch(ctx context.Context, name string, on bool) error {
	if err := d.Store.SetSwitch(ctx, name, on); err != nil {
		return err
	}
	switches, err := d.Store.Switches(ctx)
	if err == nil {
		d.Visits.Send(ctx, presence.Order{Kind: presence.Switch, Switches: switches})
	}
	return err
}

// ClassID finds a class by name. Its error is fit to show.
func (d *Desk) ClassID(ctx context.Context, name string) (string, error) {
	class, err := d.class(ctx, name)
	return class.ID, err
}

// PullClass brings a class into a room, and returns how many it reached.
func (d *Desk) PullClass(ctx context.Context, classID, code string) int {
	return d.Visits.Send(ctx, presence.Order{Kind: presence.Pull, ClassID: classID, Text: code})
}
