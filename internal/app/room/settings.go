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
	// Together puts all the players on one side, in one game. It never changes.
	Together bool `json:",omitzero"`
	// Fog hides the cells of a maze that a player has not yet been next to.
	Fog bool
	// Reveal shows watchers the players' positions, even where the players may not see them.
	Reveal bool
	// Unlisted leaves the room out of the list of rooms, and Locked lets nobody new in.
	Unlisted, Locked, NoChat bool
	// Class, if set, is the ID of the only class that may come in. It never changes.
	Class string
	// Meeting is empty for an ordinary room. It never changes.
	Meeting Meeting `json:",omitzero"`
}

// String describes the settings to a player.
func (s Settings) String() string {
	text := "ranked by " + string(cmp.Or(s.Ranking, ByTime))
	if s.Ranking == Unranked {
		text = "not ranked"
	}
	if s.Together {
		text = "played together"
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
	if s.Together && s.Ranking == ByMoves {
		return errTeamSetting
	}
	return cmp.Or(cmp.Or(s.Ranking, ByTime).Check(), CheckTimeLimit(s.Limit))
}

// A Change names the settings to change. Its nil fields leave theirs as they are.
type Change struct {
	Ranking                               *Ranking       `json:",omitzero"`
	Limit                                 *time.Duration `json:",omitzero"`
	Fog, Reveal, Unlisted, Locked, NoChat *bool          `json:",omitzero"`
}

// With returns the settings after a change.
func (s Settings) With(c Change) Settings {
	s.Ranking, s.Limit = *cmp.Or(c.Ranking, &s.Ranking), *cmp.Or(c.Limit, &s.Limit)
	s.Fog, s.Reveal = *cmp.Or(c.Fog, &s.Fog), *cmp.Or(c.Reveal, &s.Reveal)
	s.Unlisted, s.Locked, s.NoChat = *cmp.Or(c.Unlisted, &s.Unlisted), *cmp.Or(c.Locked, &s.Locked), *cmp.Or(c.NoChat, &s.NoChat)
	return s
}

func (r *room) set(change Change) Reply {
	current, next := r.settings, r.settings.With(change)
	if err := next.check(); err != nil {
		return refuse("%v", err)
	}
	if next.Together && (change.Ranking != nil || change.Fog != nil || change.Reveal != nil) {
		return Reply{Refusal: errTeamSetting}
	}
	if r.phase.Underway() && (next.Fog != current.Fog || next.Ranking != current.Ranking || next.Limit != current.Limit) {
		return refuse("The ranking, the time limit and the fog cannot change during a %s.", r.course.Noun())
	}
	r.settings = next
	r.announce("Now " + r.effectiveSettings().String() + ".")
	if change.Reveal != nil {
		r.explainReveal()
	}
	return Reply{}
}

// explainReveal says so if Reveal is on, but has nothing to show.
func (r *room) explainReveal() {
	if r.settings.Reveal && !r.settings.Together && r.course.Board() == nil {
		r.announce("This level has no map, so even with reveal on, watchers see only the standings.")
	}
}

// effectiveSettings returns the host's settings, but with no ranking for a team, or if any
// player's class hides rankings.
func (r *room) effectiveSettings() Settings {
	settings := r.settings
	if settings.Together || slices.ContainsFunc(r.seats, func(s *seat) bool { return s.HidesRankings && !s.Watcher }) {
		settings.Ranking = Unranked
	}
	return settings
}
