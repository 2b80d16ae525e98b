package room

import (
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

// Gift returns the action that hands an item, given by its letter or its words, to the player who has a name.
func (s *Seat) Gift(item, name string) (games.Action, error) {
	view, _ := s.View()
	letter, err := adventure.Carried(view, item)
	if err != nil {
		return games.Action{}, err
	}
	for _, player := range s.Snapshot.Players {
		if strings.EqualFold(player.Name, name) {
			return team.Give(letter, player.Seat), nil
		}
	}
	return games.Action{}, safe.Error("Nobody of that name is in the team. Type standings to list it.")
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
