package rooms

import (
	"strings"

	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

// The commands in this file run only while the player is in a room.

// onRoomScreen makes a command first close any screen that is open over the room, such as who,
// since the room's screen is where its result is shown.
func onRoomScreen(run func(*Screens, *session.Session, []string) error) func(*Screens, *session.Session, []string) error {
	return func(sc *Screens, s *session.Session, args []string) error {
		s.Uncover()
		if err := inRoom(sc); err != nil { // the seat may have been lost meanwhile
			return err
		}
		return run(sc, s, args)
	}
}

func (sc *Screens) say(s *session.Session, args []string) error {
	s.Uncover()
	switch {
	case len(args) == 0:
		return session.ErrUsage
	case sc.inLobby != nil:
		return sc.sayFrom(s, sc.inLobby.seat, strings.Join(args, " "))
	}
	return sc.sayFrom(s, sc.current.seat, strings.Join(args, " "))
}

func (sc *Screens) sayFrom(s *session.Session, seat *app.Seat, text string) error {
	isFirst := !sc.player.HasSpoken()
	err := seat.Say(s.Context(), text)
	if err == nil && isFirst && sc.inLobby == nil { // a room's page shows this only before a round, and only if it has space
		s.Print(chatNotice())
	}
	return err
}

func (sc *Screens) standings(s *session.Session, _ []string) error {
	s.Print(sc.current.allStandings()...)
	return nil
}

// leave goes to the main menu. Closing the room's screen gives up the seat.
func (sc *Screens) leave(s *session.Session, _ []string) error {
	s.Uncover()
	s.Home()
	return nil
}

func (sc *Screens) start(s *session.Session, args []string) (err error) {
	var course room.Course
	if len(args) > 0 {
		if course, err = sc.player.FindCourse(s.Context(), strings.Join(args, " ")); err != nil {
			return err
		}
	}
	return sc.current.seat.Start(s.Context(), course)
}

func (sc *Screens) end(*session.Session, []string) error {
	err := sc.current.seat.End()
	if err == nil {
		sc.current.queued = nil // it would only be refused
	}
	return err
}

// set reads "fog on" as the flag --fog=on, so that it accepts what host does.
func (sc *Screens) set(_ *session.Session, args []string) error {
	if len(args) > 1 && strings.EqualFold(args[0], "target") {
		return sc.current.seat.PickTarget(strings.Join(args[1:], " "))
	}
	if len(args) == 0 || len(args) > 2 {
		return session.ErrUsage
	}
	var change room.Change
	if settingFlags(&change).Parse([]string{"--" + strings.TrimLeft(strings.Join(args, "="), "-")}) != nil {
		return safe.Error("You can set rank time|moves|none, limit 5m|off, target NAME, or fog, reveal, unlisted or chat on|off.")
	}
	return sc.current.seat.Set(change)
}

func (sc *Screens) lock(*session.Session, []string) error   { return sc.setLocked(true) }
func (sc *Screens) unlock(*session.Session, []string) error { return sc.setLocked(false) }

func (sc *Screens) setLocked(locked bool) error {
	return sc.current.seat.Set(room.Change{Locked: &locked})
}

func (sc *Screens) remove(_ *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	return sc.current.seat.Remove(strings.Join(args, " "))
}

func (sc *Screens) pull(s *session.Session, _ []string) error {
	pull, err := sc.current.seat.PullClass(s.Context())
	if err != nil {
		return err
	}
	s.Print(styled.Textf(styled.Normal, "Students brought in: %d. Type pull again for any who come later.", pull.Came))
	if warning := pull.Warning(); warning != "" {
		s.Warn(warning)
	}
	return nil
}
