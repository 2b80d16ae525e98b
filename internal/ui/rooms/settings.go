package rooms

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/text/safe"
	"warren/internal/ui/controls"
	"warren/mazes"
)

const (
	optionList = "--rank time|moves|none, --limit 5m, --fog, --reveal, --unlisted, --no-chat"
	maxLimit   = 3 * time.Hour
)

// settingFlags serve both host and set.
func settingFlags(s *room.Settings) *pflag.FlagSet {
	flags := controls.NewFlags()
	flags.Func("rank", "", func(value string) error {
		s.Ranking = room.Ranking(strings.ToLower(value))
		if s.Ranking != room.ByTime && s.Ranking != room.ByMoves && s.Ranking != room.Unranked {
			return errors.New("rank by time, moves or none")
		}
		return nil
	})
	flags.Func("limit", "", func(value string) (err error) {
		if strings.EqualFold(value, "off") {
			value = "0"
		}
		if s.Limit, err = time.ParseDuration(strings.ToLower(value)); err != nil || s.Limit < 0 || s.Limit > maxLimit {
			return errors.New("give a time such as 90s or 5m, up to 3h, or off")
		}
		return nil
	})
	toggle := func(name string, setting *bool, whenOn bool) {
		flags.BoolFunc(name, "", func(value string) error {
			on, err := strconv.ParseBool(strings.NewReplacer("on", "true", "off", "false").Replace(strings.ToLower(value)))
			if *setting = on == whenOn; err != nil {
				return errors.New("say on or off")
			}
			return nil
		})
	}
	toggle("fog", &s.Fog, true)
	toggle("reveal", &s.Reveal, true)
	toggle("unlisted", &s.Unlisted, true)
	toggle("no-chat", &s.NoChat, true)
	toggle("chat", &s.NoChat, false)
	return flags
}

// courses are the levels, and the chase, unless a level has its name.
type courses struct{ levels controls.Levels }

func (c courses) Levels() []mazes.Entry { return c.levels.Levels() }

func (c courses) Find(name string, kind games.Kind) (mazes.Entry, error) {
	entry, err := c.levels.Find(name, kind)
	if err != nil && strings.EqualFold(name, room.Chase.Name) {
		return room.Chase.Entry, nil
	}
	if err == nil && strings.HasPrefix(entry.Name, "task:") {
		return mazes.Entry{}, safe.Error("That level is your own task, so it cannot be raced.")
	}
	return entry, err
}
