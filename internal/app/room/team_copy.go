package room

import (
	"slices"
	"strings"

	"warren/games"
	"warren/internal/play/adventure"
	"warren/internal/play/team"
	"warren/internal/text/safe"
)

// Each seat and each observer follows a team's game on a copy of its own, by playing the room's
// journal. Only new steps travel between nodes, and drawing never takes the room's lock.

// maxSights limits what a seat keeps for a player who has not been looking.
const maxSights = 20

// TeamStatus is a team's part of a snapshot.
type TeamStatus struct {
	// Version goes up whenever a copy of the game needs an update.
	Version int
	Receipt TeamReceipt
}

// A TeamUpdate brings a copy of a team's game up to date.
type TeamUpdate struct {
	Version int
	// Steps is the journal from the byte From on.
	From  int
	Steps team.Journal
	Names map[int]string
}

// teamUpdate returns the update that goes with the reply to a command, or nil. Whoever asks from
// an earlier round gets one only along with the new round's course.
func (r *room) teamUpdate(c Command, reply Reply) *TeamUpdate {
	m, isTeam := r.mode.(*teamMode)
	if !isTeam || m.game == nil || reply.Refusal != "" {
		return nil
	}
	journal, from := m.game.Journal(), 0
	switch sameRound := c.Round == r.number; {
	case c.Verb == overlook && (r.course.hides(r.course.Name) || !r.pausedAt.IsZero()):
		return nil
	case sameRound && (c.Verb == move || c.Verb == check || c.Verb == overlook):
		from = min(c.Copied, len(journal))
	case reply.Own == nil:
		return nil
	}
	return &TeamUpdate{Version: m.version(), From: from, Steps: journal[from:], Names: m.game.Names}
}

// A teamCopy is a copy of a team's game. Its game is nil until the first update.
type teamCopy struct {
	game    *team.Game
	version int
}

// size returns the value of [Command.Copied].
func (c *teamCopy) size() int {
	if c.game == nil {
		return 0
	}
	return len(c.game.Journal())
}

// apply plays an update. It calls each after every step, unless the update begins a new copy.
func (c *teamCopy) apply(update *TeamUpdate, level games.Level, each func(team.Deed)) error {
	if update.From == 0 {
		c.game, each = team.New(level), nil
	}
	c.version, c.game.Names = update.Version, update.Names
	return c.game.Follow(update.Steps, each)
}

func (s *Seat) followTeam(update *TeamUpdate) {
	if update.From == 0 {
		s.sights = nil
	}
	err := s.team.apply(update, s.own.Course.Level, func(deed team.Deed) {
		if sight := s.team.game.Witness(s.Number(), deed); sight != "" {
			s.sights = append(s.sights[max(len(s.sights)+1-maxSights, 0):], sight)
		}
	})
	if err != nil { // the room's node plays by other rules, as it may during an upgrade
		s.cutOff = true
		s.wake()
	}
}

// Team returns the seat's copy of a team's game, or nil. The caller must not step it.
func (s *Seat) Team() *team.Game { return s.team.game }

// TakeSights returns what the player has seen the others in a world do, since the last call.
func (s *Seat) TakeSights() []string {
	sights := s.sights
	s.sights = nil
	return sights
}

// Gifts returns the actions that hand items to another player. It reads words such as "the oil to Ann"
// and "Ann all". The start of a name will do, and a team of two needs no name.
func (s *Seat) Gifts(words []string) (gifts []games.Action, err error) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.EqualFold(word, "to") })
	last := len(words) - 1
	to, items := s.teammate("them"), words
	if last > 0 {
		if to, items = s.teammate(words[last]), words[:last]; to == 0 {
			to, items = s.teammate(words[0]), words[1:]
		}
	}
	if to == 0 || len(items) == 0 {
		return nil, safe.Error("Name an item and a player, as in give key Ann. To give it to someone in the story, just carry it past them.")
	}
	view, _ := s.View()
	letters, err := adventure.Carried(view, strings.Join(items, " "))
	for _, letter := range letters {
		gifts = append(gifts, team.Give(letter, to))
	}
	return gifts, err
}

// teammate returns the seat of the one other player whom a word could mean, or 0.
func (s *Seat) teammate(word string) int {
	const shortestStart = 3
	word = strings.ToLower(word)
	isAnyone := slices.Contains([]string{"him", "her", "them", "friend"}, word)
	var meant []int
	for _, player := range s.Snapshot.Players {
		switch name := strings.ToLower(player.Name); {
		case name == word:
			return player.Seat
		case player.Seat != s.Number() && (isAnyone || (len(word) >= shortestStart && word != "the" && strings.HasPrefix(name, word))):
			meant = append(meant, player.Seat)
		}
	}
	if len(meant) != 1 {
		return 0
	}
	return meant[0]
}

// awaitsTeamResult reports whether the team has won, and the snapshot does not yet say so.
func (s *Seat) awaitsTeamResult() bool {
	return s.team.game != nil && s.team.game.Won() && s.Snapshot.Round == s.own.Round && s.Snapshot.Phase == Racing
}

// Team returns a copy of the team's game that is at least as new as a snapshot. It returns nil if
// there is none that an observer may see. The caller must not step it.
func (o *Observer) Team(snapshot *Snapshot) *team.Game {
	if snapshot.Team.Version == 0 || snapshot.Paused || snapshot.Level == heldLevelLabel {
		return nil
	}
	if o.scene.Round != snapshot.Round {
		o.scene, o.team = o.Scene(), teamCopy{}
	}
	if o.scene.Round != snapshot.Round || o.scene.Course.Level == nil {
		return nil
	}
	if snapshot.Team.Version > o.team.version {
		update := o.link.Do(Command{Verb: overlook, Round: o.scene.Round, Copied: o.team.size()}).Team
		if update == nil || o.team.apply(update, o.scene.Course.Level, nil) != nil {
			o.team = teamCopy{}
		}
	}
	return o.team.game
}
