package rooms

import (
	"context"
	"strconv"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

func (sc *Screens) host(s *session.Session, args []string) error {
	var chosen room.Change
	flags := settingFlags(&chosen)
	watching := flags.Bool("watch", false, "")
	together := flags.Bool("together", false, "")
	className := flags.String("class", "", "")
	if err := flags.Parse(args); err != nil {
		return safe.Errorf("%s. The options are %s, --watch, --together.", strings.TrimSuffix(err.Error(), "."), optionList)
	}
	settings := room.Settings{Ranking: room.ByTime, Together: *together}.With(chosen)
	if *className != "" {
		class, err := sc.services.School.Class(s.Context(), sc.player.Actor(), *className)
		if err != nil {
			return err
		}
		settings.Class = class.ID
	}
	role := app.AsPlayer
	if *watching {
		role = app.AsWatcher
	}
	open := func(course room.Course) error {
		seat, err := sc.player.Host(s.Context(), course, settings, role)
		if err != nil {
			return err
		}
		sc.sit(s, seat)
		if settings.Class != "" {
			return sc.pull(s, nil)
		}
		return nil
	}

	if flags.NArg() == 0 {
		chooser := &courses{Player: sc.player}
		controls.ChooseLevel(s, controls.LevelQuestion{
			Levels: chooser, OtherNames: []string{"random", room.Chase.Name},
			Then: func(catalog.Entry) error { return open(chooser.found) },
		})
		return nil
	}
	course, err := sc.player.FindCourse(s.Context(), strings.Join(flags.Args(), " "))
	if err != nil {
		return err
	}
	return open(course)
}

// courses makes the screen that asks for a level accept whatever a room can play.
type courses struct {
	*app.Player
	// found is the course that FindLevel last returned the level of.
	found room.Course
}

func (c *courses) FindLevel(ctx context.Context, name string, _ games.Kind) (catalog.Entry, error) {
	course, err := c.FindCourse(ctx, name)
	c.found = course
	return course.Entry, err
}

func (sc *Screens) join(s *session.Session, args []string) error {
	return sc.enterOrAsk(s, args, "join", app.AsPlayer)
}

// enterOrAsk enters the room whose code is given, or lists the rooms and asks for a code.
func (sc *Screens) enterOrAsk(s *session.Session, args []string, verb string, role app.Role) error {
	switch len(args) {
	case 0:
		s.Goto(&session.Screen{
			Prompt: func() string { return "code to " + verb },
			Show: func() {
				if err := sc.printRooms(s); err != nil {
					controls.Warn(s, err)
				}
				s.Print(styled.Text(styled.Quiet, "Type a room's four letters, or q to go back."))
			},
			Otherwise: func(code string) {
				if err := sc.enter(s, code, role); err != nil {
					controls.Warn(s, err)
				}
			},
		})
		return nil
	case 1:
		return sc.enter(s, args[0], role)
	}
	return session.ErrUsage
}

func (sc *Screens) enter(s *session.Session, code string, role app.Role) error {
	if sc.isIn(code) && sc.current.seat.IsWatcher() == (role == app.AsWatcher) {
		s.Uncover()
		return safe.Error("You are in that room already.")
	}
	seat, err := sc.player.Join(s.Context(), code, role)
	if err == nil {
		sc.sit(s, seat)
	}
	return err
}

func (sc *Screens) isIn(code string) bool {
	return sc.current != nil && strings.EqualFold(code, sc.current.seat.Snapshot.Code)
}

// FollowPull takes the player into the room that a teacher has called their class
// to, whatever screen they are on. If the room refuses them, nothing happens.
func (sc *Screens) FollowPull(s *session.Session, code string) {
	if sc.isIn(code) && sc.current.seat.IsPlaying() {
		s.Uncover()
		return
	}
	seat, err := sc.player.FollowPull(s.Context(), code)
	if err != nil {
		return
	}
	pass := sc.pass
	sc.sit(s, seat)
	if pass != nil && time.Since(pass.given) < passReadingTime && pass.name == sc.player.Actor().Name {
		sc.pass = pass
	}
	s.Print(styled.Text(styled.Warning, "Your teacher has brought you into this room."))
}

func (sc *Screens) list(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) > 0 {
		return session.ErrUsage
	}
	if !asJSON {
		return sc.printRooms(s)
	}
	rooms, err := sc.player.Rooms(s.Context())
	if err != nil {
		return err
	}
	return controls.PrintJSON(s, rooms, func(listing room.Listing) room.Listing {
		listing.HostClasses = nil // only the lobby needs them
		return listing
	})
}

func (sc *Screens) printRooms(s *session.Session) error {
	if !sc.services.AllNodesReachable() {
		s.Remark("Some of the server's machines cannot be reached just now, so their rooms are left out.")
	}
	rooms, err := sc.player.Rooms(s.Context())
	if err != nil {
		return err
	}
	if len(rooms) == 0 {
		s.Print(styled.Text(styled.Normal, "No room is listed. Type host to open one."))
		return nil
	}
	rows := []styled.Line{controls.Heading("Code", "Level", "Players", "State", "Host")}
	for _, r := range rooms {
		rows = append(rows, styled.Text(styled.Key, r.Code).And(styled.Normal, r.Level).And(styled.Normal, strconv.Itoa(r.Players)).
			And(styled.Normal, string(r.State)).And(styled.Normal, r.Host))
	}
	s.Print(styled.Table(rows)...)
	return nil
}
