package rooms

import (
	"context"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A hostRequest holds the arguments of the host command.
type hostRequest struct {
	level    string
	settings room.Settings
	role     app.Role
}

func (sc *Screens) parseHost(ctx context.Context, args []string) (hostRequest, error) {
	var chosen room.Change
	flags := settingFlags(&chosen)
	watching := flags.Bool("watch", false, "")
	together := flags.Bool("together", false, "")
	className := flags.String("class", "", "")
	if err := flags.Parse(args); err != nil {
		return hostRequest{}, safe.Errorf("%s. The options are %s, --watch, --together.", strings.TrimSuffix(err.Error(), "."), optionList)
	}
	request := hostRequest{
		level: strings.Join(flags.Args(), " "), role: app.AsPlayer,
		settings: room.Settings{Ranking: room.ByTime, Together: *together}.With(chosen),
	}
	if *watching {
		request.role = app.AsWatcher
	}
	if *className == "" {
		return request, nil
	}
	class, err := sc.services.School.Class(ctx, sc.player.Actor(), *className)
	request.settings.Class = class.ID
	return request, err
}

func (sc *Screens) host(s *session.Session, args []string) error {
	request, err := sc.parseHost(s.Context(), args)
	if err != nil {
		return err
	}
	if request.level != "" {
		course, err := sc.player.FindCourse(s.Context(), request.level)
		if err != nil {
			return err
		}
		return sc.open(s, course, request)
	}
	chooser := &courses{Player: sc.player}
	title, otherWay, option := "Choose a level to race on", "Play as a team", "--together"
	if request.settings.Together {
		title, otherWay, option = "Choose a level to play as a team", "Race instead", "--together=false"
	}
	kept := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "--together") })
	askAgain := strings.Join(slices.Concat([]string{"host"}, kept, []string{option}), " ")
	controls.ChooseLevel(s, controls.LevelQuestion{
		Levels: chooser, Games: sc.games, OtherNames: []string{"random", room.Chase.Name},
		Title: controls.Wording(s, "", title), OtherChoices: []styled.Choice{{Label: otherWay, Input: askAgain}},
		OptionsTip: "Add --together to play as one team, and not race.",
		TakeOptions: func(answer string) (string, error) {
			request, err = sc.parseHost(s.Context(), slices.Concat(args, strings.Fields(answer)))
			return request.level, err
		},
		Then: func(catalog.Entry) error { return sc.open(s, chooser.found, request) },
	})
	return nil
}

func (sc *Screens) open(s *session.Session, course room.Course, request hostRequest) error {
	seat, err := sc.player.Host(s.Context(), course, request.settings, request.role)
	if err != nil {
		return err
	}
	sc.sit(s, seat)
	if request.settings.Class != "" {
		return sc.pull(s, nil)
	}
	return nil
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
