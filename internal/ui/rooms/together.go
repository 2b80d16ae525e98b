// Package rooms holds the screens of a room: the lobby, the race and the podium.
package rooms

import (
	"strconv"
	"strings"

	"warren/internal/app/account"
	"warren/internal/app/room"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

// Screens are one connection's way into rooms.
type Screens struct {
	Hub     *room.Hub
	Levels  controls.Levels
	Records controls.Records
	Who     func() account.Identity
	School  School
	// Partial reports whether some of the server's nodes are out of reach.
	Partial func() bool

	current *visit // nil outside a room
}

// Commands returns the commands that lead to rooms, and those given in one.
func (sc *Screens) Commands() []session.Command {
	commands := append([]session.Command{
		{Name: "host", Menu: 4, Args: "LEVEL [--OPTION...]", Summary: "Open a room, for a race or a chase", Run: sc.host},
		{Name: "join", Menu: 5, Args: "CODE", Summary: "Race in a room", Run: sc.entering("join", false)},
		{Name: "watch", Menu: 6, Args: "CODE", Summary: "Watch a room", Run: sc.entering("watch", true)},
		{Name: "rooms", Menu: 7, Args: "[--json]", Summary: "List the open rooms", Run: sc.list},
		{Name: "rejoin", Args: "CODE", Summary: "Get your seat back after a drop", Run: sc.rejoin},
	}, sc.roomCommands()...)
	for i, command := range commands {
		commands[i] = sc.logged(command)
	}
	return commands
}

// Changed follows a change of who is playing, or of their standing or pause.
func (sc *Screens) Changed() {
	if sc.current != nil {
		_ = sc.current.seat.Do(room.Command{Verb: room.Rename, Member: sc.member(false)}) // a lost seat is found at the next update
	}
}

// Pull takes the player into a room, whatever they were doing.
func (sc *Screens) Pull(s *session.Session, code string) {
	if sc.current != nil && sc.current.seat.Snapshot.Code == code {
		return
	}
	if seat, err := sc.Hub.Join(code, sc.member(false), s.Wake); err == nil {
		sc.sit(s, seat)
		s.Print(styled.Text(styled.Warning, "Your teacher has brought you into this room."))
	}
}

// Offer tells a player of a seat that is being kept for them.
func (sc *Screens) Offer() []styled.Line {
	if who := sc.Who(); who.Named && sc.current == nil {
		if code := sc.Hub.Kept(who.ID); code != "" {
			return []styled.Line{styled.Textf(styled.Hint, "Your seat in room %s is being kept. Type rejoin %s to take it.", code, code)}
		}
	}
	return nil
}

func (sc *Screens) host(s *session.Session, args []string) error {
	settings := room.Settings{Ranking: room.ByTime}
	flags := settingFlags(&settings)
	watching := flags.Bool("watch", false, "")
	className := flags.String("class", "", "")
	if err := flags.Parse(args); err != nil {
		return safe.Errorf("%s. The options are %s, --watch.", strings.TrimSuffix(err.Error(), "."), optionList)
	}
	if *className != "" {
		err := sc.School.Allowed()
		if err == nil {
			settings.Class, err = sc.School.ClassID(s.Context(), *className)
		}
		if err != nil {
			return err
		}
		settings.Unlisted, *watching = true, true
	}
	open := func(course room.Course) error {
		seat, err := sc.Hub.Open(sc.member(*watching), course, settings, s.Wake)
		if err != nil {
			return err
		}
		if sc.sit(s, seat); settings.Class != "" {
			return sc.pull(s, nil)
		}
		return nil
	}
	if flags.NArg() == 0 {
		controls.ChooseLevel(s, controls.Choice{
			Levels: courses{sc.Levels}, Records: sc.Records, Also: "chase",
			Then: func(entry mazes.Entry) error { return open(room.Course{Entry: entry}) },
		})
		return nil
	}
	entry, err := courses{sc.Levels}.Find(strings.Join(flags.Args(), " "), "")
	if err != nil {
		return err
	}
	return open(room.Course{Entry: entry})
}

// entering asks for the code where the command came without one.
func (sc *Screens) entering(name string, watcher bool) func(*session.Session, []string) error {
	return func(s *session.Session, args []string) error {
		enter := func(code string) error {
			if in := sc.current; in != nil && strings.EqualFold(code, in.seat.Snapshot.Code) && in.seat.IsWatcher() == watcher {
				return safe.Error("You are in that room already.")
			}
			seat, err := sc.Hub.Join(code, sc.member(watcher), s.Wake)
			return sc.arrive(s, seat, err)
		}
		switch len(args) {
		case 0:
			s.Goto(&session.Screen{
				Prompt: func() string { return "code to " + name },
				Show: func() {
					sc.printRooms(s)
					s.Print(styled.Text(styled.Quiet, "Type a room's four letters, or q to go back."))
				},
				Otherwise: func(code string) {
					if err := enter(code); err != nil {
						s.Warn(err.Error())
					}
				},
			})
			return nil
		case 1:
			return enter(args[0])
		}
		return session.ErrUsage
	}
}

func (sc *Screens) rejoin(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	if sc.current != nil {
		return safe.Error("You are in a room now. Leave it first.")
	}
	seat, err := sc.Hub.Rejoin(strings.Join(args, "-"), sc.member(false), s.Wake)
	return sc.arrive(s, seat, err)
}

func (sc *Screens) arrive(s *session.Session, seat *room.Seat, err error) error {
	if err == nil {
		sc.sit(s, seat)
		return nil
	}
	s.Delay(room.WrongCodeWait)
	return err
}

func (sc *Screens) list(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	if rest, err := controls.Parse(flags, args); err != nil || len(rest) > 0 {
		return session.ErrUsage
	}
	if *asJSON {
		return session.PrintJSON(s, sc.Hub.List())
	}
	sc.printRooms(s)
	return nil
}

func (sc *Screens) printRooms(s *session.Session) {
	if sc.Partial() {
		s.Remark("Some of the server's machines cannot be reached just now, so their rooms are left out.")
	}
	rooms := sc.Hub.List()
	if len(rooms) == 0 {
		s.Print(styled.Text(styled.Normal, "No room is listed. Type host to open one."))
		return
	}
	rows := []styled.Line{controls.Heading("Code", "Level", "Players", "State", "Host")}
	for _, r := range rooms {
		rows = append(rows, styled.Text(styled.Key, r.Code).And(styled.Normal, r.Level).And(styled.Normal, strconv.Itoa(r.Players)).
			And(styled.Normal, string(r.State)).And(styled.Normal, r.Host))
	}
	s.Print(styled.Table(rows)...)
}
