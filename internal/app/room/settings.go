package room

import (
	"fmt"
	"slices"
	"time"
)

// MaxTimeLimit is the longest time limit that a race may have.
const MaxTimeLimit = 3 * time.Hour

// Ranking says what decides the order of a race's winners.
type Ranking string

// The rankings.
const (
	ByTime   Ranking = "time"
	ByMoves  Ranking = "moves"
	Unranked Ranking = "none"
)

// Settings are the host's choices for a room.
type Settings struct {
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
	text := "ranked by " + string(s.Ranking)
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

func (r *room) set(next Settings) Reply {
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
