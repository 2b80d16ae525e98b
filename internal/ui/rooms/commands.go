package rooms

import (
	"cmp"
	"strings"

	"warren/internal/app/room"
	"warren/internal/text/safe"
	"warren/session"
)

func (sc *Screens) roomCommands() []session.Command {
	commands := []session.Command{
		{Name: "say", Args: "TEXT", Summary: "Talk to the room", Run: sc.say},
		{Name: "standings", Summary: "List everyone in the room", Run: sc.standings},
		{Name: "leave", Summary: "Give up your seat", Run: func(s *session.Session, _ []string) error { s.Home(); return nil }},
		{Name: "start", Args: "[LEVEL]", Summary: "Host: start the countdown", Run: sc.start},
		{Name: "rematch", Args: "[LEVEL]", Summary: "Host: race again, on this level or another", Run: sc.start},
		{Name: "end", Summary: "Host: end the race now", Run: sc.end},
		{Name: "set", Args: "OPTION VALUE", Summary: "Host: rank, limit, fog, reveal, unlisted or chat", Run: sc.set},
		{Name: "lock", Summary: "Host: let nobody else in", Run: sc.locking(true)},
		{Name: "unlock", Summary: "Host: let others in again", Run: sc.locking(false)},
		{Name: "remove", Args: "NAME", Summary: "Host: send someone out", Run: sc.sending(room.Remove)},
	}
	for i := range commands {
		commands[i].Allowed = sc.inRoom
	}
	return append(commands, session.Command{
		Name: "pull", Summary: "Bring the room's class in again", Run: sc.pull,
		Allowed: func() error { return cmp.Or(sc.School.Allowed(), sc.inRoom()) },
	})
}

func (sc *Screens) inRoom() error {
	if sc.current == nil {
		return safe.Error("You are not in a room. Type host or join first.")
	}
	return nil
}

func (sc *Screens) sending(verb room.Verb) func(*session.Session, []string) error {
	return func(_ *session.Session, args []string) error {
		if len(args) == 0 {
			return session.ErrUsage
		}
		return sc.current.seat.Do(room.Command{Verb: verb, Text: strings.Join(args, " ")})
	}
}

func (sc *Screens) standings(s *session.Session, _ []string) error {
	s.Print(sc.current.standings(room.MaxSeats*2, 0)...)
	return nil
}

func (sc *Screens) start(_ *session.Session, args []string) (err error) {
	command := room.Command{Verb: room.Start}
	if len(args) > 0 {
		if command.Course.Entry, err = (courses{sc.Levels}).Find(strings.Join(args, " "), ""); err != nil {
			return err
		}
	}
	return sc.current.seat.Do(command)
}

func (sc *Screens) end(*session.Session, []string) error {
	return sc.current.seat.Do(room.Command{Verb: room.End})
}

func (sc *Screens) set(_ *session.Session, args []string) error {
	if len(args) == 0 || len(args) > 2 {
		return session.ErrUsage
	}
	settings := sc.current.seat.Snapshot.Settings
	if settingFlags(&settings).Parse([]string{"--" + strings.TrimLeft(strings.Join(args, "="), "-")}) != nil {
		return safe.Error("You can set rank time|moves|none, limit 5m|off, or fog, reveal, unlisted or chat on|off.")
	}
	return sc.current.seat.Do(room.Command{Verb: room.Set, Settings: settings})
}

func (sc *Screens) locking(locked bool) func(*session.Session, []string) error {
	return func(*session.Session, []string) error {
		settings := sc.current.seat.Snapshot.Settings
		settings.Locked = locked
		return sc.current.seat.Do(room.Command{Verb: room.Set, Settings: settings})
	}
}
