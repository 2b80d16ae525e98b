package room

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"warren/internal/text/safe"
)

// maxTimeLimit is the longest time limit that a race may have.
const maxTimeLimit = 3 * time.Hour

// ErrTimeLimit is returned for a time limit that a room cannot have.
const ErrTimeLimit = safe.Error("give a time such as 90s or 5m, up to 3h, or off")

// CheckTimeLimit returns an error unless a room may have this time limit.
func CheckTimeLimit(limit time.Duration) error {
	if limit < 0 || limit > maxTimeLimit {
		return ErrTimeLimit
	}
	return nil
}

// Ranking says what decides the order of a race's winners.
type Ranking string

// The rankings.
const (
	ByTime   Ranking = "time"
	ByMoves  Ranking = "moves"
	Unranked Ranking = "none"
)

// Check returns an error unless the ranking is one of the three.
func (by Ranking) Check() error {
	if by != ByTime && by != ByMoves && by != Unranked {
		return safe.Error("rank by time, moves or none")
	}
	return nil
}

// Settings are the host's choices for a room.
type Settings struct {
	// Ranking may be empty, which ranks by time.
	Ranking Ranking
	// Limit is how long a round may last, or 0 for no limit.
	Limit time.Duration
	// Fog hides the cells of a maze that a player has not yet been next to.
	Fog bool
	// Reveal shows watchers the players' positions, even where the players may not see them.
	Reveal bool
	// Unlisted leaves the room out of the list of rooms, and Locked lets nobody new in.
	Unlisted, Locked, NoChat bool
	// Class, if set, is the ID of the only class that may come in. It never changes.
	Class string
}

// String describes the settings to a player.
func (s Settings) String() string {
	text := "ranked by " + string(cmp.Or(s.Ranking, ByTime))
	if s.Ranking == Unranked {
		text = "not ranked"
	}
	for _, each := range []struct {
		on   bool
		text string
	}{
		{s.Limit > 0, fmt.Sprintf("%d:%02d limit", int(s.Limit.Minutes()), int(s.Limit.Seconds())%60)},
		{s.Fog, "in fog"}, {s.Reveal, "watchers see all"}, {s.NoChat, "no chat"}, {s.Unlisted, "unlisted"}, {s.Locked, "locked"},
		{s.Class != "", "for one class"},
	} {
		if each.on {
			text += ", " + each.text
		}
	}
	return text
}

func (s Settings) check() error {
	return cmp.Or(cmp.Or(s.Ranking, ByTime).Check(), CheckTimeLimit(s.Limit))
}

func (r *room) set(next Settings) Reply {
	if err := next.check(); err != nil {
		return refuse("%v", err)
	}
	current := r.settings
	if r.phase.Underway() && (next.Fog != current.Fog || next.Ranking != current.Ranking || next.Limit != current.Limit) {
		return refuse("The ranking, the time limit and the fog cannot change during a race.")
	}
	next.Class = current.Class
	r.settings = next
	r.announce("Now " + r.effectiveSettings().String() + ".")
	return Reply{}
}

// effectiveSettings returns the host's settings, but with no ranking if any
// player's class hides rankings.
func (r *room) effectiveSettings() Settings {
	settings := r.settings
	if slices.ContainsFunc(r.seats, func(s *seat) bool { return s.HidesRankings && !s.Watcher }) {
		settings.Ranking = Unranked
	}
	return settings
}
