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

// settingFlags returns flags that fill in a change as they are parsed. The host and set
// commands both use them.
func settingFlags(change *room.Change) *pflag.FlagSet {
	flags := controls.NewFlags()
	flags.Func("rank", "", func(value string) error {
		change.Ranking = new(room.Ranking(strings.ToLower(value)))
		return change.Ranking.Check()
	})
	flags.Func("limit", "", func(value string) error {
		if strings.EqualFold(value, "off") {
			value = "0"
		}
		limit, err := time.ParseDuration(strings.ToLower(value))
		if err != nil {
			return room.ErrTimeLimit
		}
		change.Limit = &limit
		return room.CheckTimeLimit(limit)
	})
	toggle := func(name string, setting **bool, whenOn bool) {
		flags.BoolFunc(name, "", func(value string) error {
			on, err := strconv.ParseBool(strings.NewReplacer("on", "true", "off", "false").Replace(strings.ToLower(value)))
			if err != nil {
				return errors.New("say on or off")
			}
			*setting = new(on == whenOn)
			return nil
		})
	}
	toggle("fog", &change.Fog, true)
	toggle("reveal", &change.Reveal, true)
	toggle("unlisted", &change.Unlisted, true)
	toggle("no-chat", &change.NoChat, true)
	toggle("chat", &change.NoChat, false)
	return flags
}
