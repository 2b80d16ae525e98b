package rooms

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"warren/internal/app/room"
	"warren/internal/ui/controls"
)

const optionList = "--rank time|moves|none, --limit 5m, --fog, --reveal, --unlisted, --no-chat"

// settingFlags returns flags that change s as they are parsed. The host and set
// commands both use them.
func settingFlags(s *room.Settings) *pflag.FlagSet {
	flags := controls.NewFlags()
	flags.Func("rank", "", func(value string) error {
		s.Ranking = room.Ranking(strings.ToLower(value))
		return s.Ranking.Check()
	})
	flags.Func("limit", "", func(value string) (err error) {
		if strings.EqualFold(value, "off") {
			value = "0"
		}
		if s.Limit, err = time.ParseDuration(strings.ToLower(value)); err != nil {
			return room.ErrTimeLimit
		}
		return room.CheckTimeLimit(s.Limit)
	})
	toggle := func(name string, setting *bool, whenOn bool) {
		flags.BoolFunc(name, "", func(value string) error {
			on, err := strconv.ParseBool(strings.NewReplacer("on", "true", "off", "false").Replace(strings.ToLower(value)))
			if err != nil {
				return errors.New("say on or off")
			}
			*setting = on == whenOn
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
