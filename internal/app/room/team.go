package room

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/team"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	// MaxTeam is the most players in a room that plays together. Others may still watch.
	MaxTeam = 30
	// idleAfter is how long a player may do nothing, by the room's clock, and still count.
	idleAfter = 2 * time.Minute
	// idleWarning is how long before that they are warned.
	idleWarning = 30 * time.Second
	// maxTeamSteps limits a team's journal, which every seat follows and the room's file holds.
	maxTeamSteps = 100_000
	// restartsBurst and restartsEvery limit the announcements of one player's deaths and restarts.
	restartsBurst = 3
	restartsEvery = 10 * time.Second
)

const (
	errBotInTeam   = safe.Error("A bot cannot join a team. It can race in a room that was opened without --together.")
	errTeamSetting = safe.Error("A team is never ranked, its maze always has fog, and watchers see what it sees.")
)

// teamMode puts all the players on one side, in one game. Package team has the rules; this
// type ties them to seats, whose numbers are the players', and to the room's clock.
type teamMode struct {
	room   *room
	course Course
	game   *team.Game // nil until the round starts
	// renames counts the changes to the game's names. Replies share that map, so it is only ever replaced.
	renames int
	// quiet says how long each player has done nothing.
	quiet map[*seat]quietSpell
	// restarts limits how often the room hears that each player is back at the start, which they can cause at will.
	restarts map[*seat]*rate.Limiter
	// removed lists the named players who did something before the room gave up their seats.
	removed []store.TeamPlayer

	id      string
	started time.Time
	// storing is true once the game has been handed to the store.
	storing bool
	receipt TeamReceipt
}

type quietSpell struct {
	since  time.Duration
	warned bool
}

// teamRefusal says why a course cannot be played together, or returns "" if it can.
func teamRefusal(course Course) safe.Error {
	if course.IsChase() {
		return "A chase cannot be played together, because it has two sides. Choose a maze or a world."
	}
	return team.Refusal(course.Level)
}

// makeSpaceInTeam lets a member who has no seat into the room's team, if it has one. It returns the reason if it cannot.
func (r *room) makeSpaceInTeam(m Member) safe.Error {
	if !r.settings.Together || m.Watcher {
		return ""
	}
	if m.Bot {
		return errBotInTeam
	}
	players := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.Watcher || s.left })
	if len(players) >= MaxTeam && !r.freeUnusedSeat(players) {
		return safe.Errorf("That team is full: it holds %d. To watch it, type watch %s.", MaxTeam, r.code)
	}
	return ""
}

func (m *teamMode) start([]*seat, int) (string, safe.Error) {
	if refusal := teamRefusal(m.course); refusal != "" {
		return "", refusal
	}
	m.game, m.quiet, m.id, m.started = team.New(m.course.Level), map[*seat]quietSpell{}, attempt.NewID(), time.Now()
	m.restarts = map[*seat]*rate.Limiter{}
	return "", ""
}

// step plays an action for a seat, and announces whatever the whole team should know of it.
func (m *teamMode) step(s *seat, action games.Action) games.Outcome {
	if m.game.Names[s.Seat] != s.Name {
		m.followNames()
	}
	deed := m.game.Step(s.Seat, action, m.room.clock())
	if !deed.Refused() {
		m.room.changed = true
		if headline := m.game.Headline(deed); headline != "" && (deed.Event != team.Restarted || m.mayAnnounceRestart(s)) {
			m.room.announce(headline)
		}
	}
	return deed.Outcome
}

func (m *teamMode) mayAnnounceRestart(s *seat) bool {
	if m.restarts[s] == nil {
		m.restarts[s] = rate.NewLimiter(rate.Every(restartsEvery), restartsBurst)
	}
	return m.restarts[s].Allow()
}

func (m *teamMode) add(s *seat) { m.count(s) }

// count has a player count from now on, if they did not already.
func (m *teamMode) count(s *seat) {
	m.quiet[s] = quietSpell{since: max(m.room.clock(), 0)}
	m.step(s, team.Join)
}

func (m *teamMode) remove(s *seat) {
	delete(m.quiet, s)
	delete(m.restarts, s)
	m.removed = append(m.removed, m.toCredit(s)...)
	if m.room.phase.Underway() {
		m.step(s, team.Leave)
	}
}

func (m *teamMode) handOver(*seat) {}

func (m *teamMode) act(s *seat, action games.Action) Reply {
	switch {
	case m.game.Part(s.Seat).State == team.Arrived:
		return refuse("You have arrived. Wait for the others, or guide them with say.")
	case !team.IsChoice(action):
		return refuse("That is not something you can do.")
	}
	m.count(s)
	return Reply{Outcome: m.step(s, action)}
}

func (m *teamMode) hasPlayed(s *seat) bool { return m.game != nil && m.game.Part(s.Seat).Actions > 0 }

// view adds nothing, because each seat follows the whole game. See [teamCopy].
func (m *teamMode) view(*seat, *Own) {}

func (m *teamMode) standing(s *seat, standing *Standing) {
	if m.game == nil {
		return
	}
	switch part := m.game.Part(s.Seat); {
	case part.State == team.Arrived:
		standing.Status = games.Won
	case part.State != team.Absent || part.Actions > 0:
		standing.Status, standing.Idle = games.Playing, part.State == team.Idle
	}
}

func (m *teamMode) show(snapshot *Snapshot) *Snapshot {
	if m.game != nil {
		m.followNames()
		snapshot.Team = TeamStatus{Version: m.version(), Receipt: m.receipt}
	}
	return snapshot
}

// version goes up whenever a copy of the game needs an update.
func (m *teamMode) version() int { return m.game.Steps() + m.renames }

func (m *teamMode) followNames() {
	names := map[int]string{}
	for _, s := range m.room.seats {
		if !s.Watcher {
			names[s.Seat] = s.Name
		}
	}
	if !maps.Equal(names, m.game.Names) {
		m.game.Names = names
		m.renames++
	}
}

// tick follows the players who have left or come back, and makes idle those who do nothing.
func (m *teamMode) tick() {
	for _, s := range m.room.seats {
		switch state := m.game.Part(s.Seat).State; {
		case s.Watcher:
		case s.left:
			m.step(s, team.Leave) // the game refuses this if they have arrived, or are out already
		case state == team.Absent:
			m.count(s)
		case state == team.Active && m.room.pausedAt.IsZero():
			m.checkIdle(s)
		}
	}
}

// isAnyoneFreeToPlay reports whether a player who is not paused is still on their way.
func (m *teamMode) isAnyoneFreeToPlay() bool {
	return slices.ContainsFunc(m.room.seats, func(s *seat) bool { return !s.Paused && m.game.Part(s.Seat).State == team.Active })
}

func (m *teamMode) checkIdle(s *seat) {
	if s.Paused && !m.isAnyoneFreeToPlay() { // a pause must not end the game
		m.quiet[s] = quietSpell{since: m.room.clock()}
	}
	spell := m.quiet[s]
	gone := !s.connected() && !s.interrupted && time.Since(s.awaySince) >= awayWait
	switch left := spell.since + idleAfter - m.room.clock(); {
	case gone || left <= 0:
		m.step(s, team.Rest)
	case left <= idleWarning && !spell.warned && s.connected():
		m.quiet[s] = quietSpell{since: spell.since, warned: true}
		m.room.announce(fmt.Sprintf("%s has %.0f seconds to move, or will be idle.", s.Name, idleWarning.Seconds()))
	}
}

var teamWins = Result{Text: "The team wins! Everyone who was playing has arrived.", Winner: Team}

// result announces a win only once the store has had its chance to save it.
func (m *teamMode) result() (Result, bool) {
	limit := maxTeamSteps
	if each := m.room.hub.maxMoves; each > 0 {
		limit = min(limit, each*MaxTeam)
	}
	switch {
	case m.game.Won():
		m.store()
		return teamWins, m.receipt.State != ""
	case m.game.Steps() >= limit:
		return Result{Text: "The team has run out of moves."}, true
	}
	for _, s := range m.room.seats {
		if !s.Watcher && !s.left {
			return Result{}, false
		}
	}
	return Result{Text: "All the players have left."}, true
}

// A savedTeam is a team's game in a [savedRoom].
type savedTeam struct {
	ID      string
	Started time.Time
	Journal team.Journal
	Receipt TeamReceipt
	Removed []store.TeamPlayer `json:",omitzero"`
}

func (m *teamMode) save(saved *savedRoom) {
	if m.game != nil {
		saved.Team = &savedTeam{ID: m.id, Started: m.started, Journal: m.game.Journal(), Receipt: m.receipt, Removed: slices.Clone(m.removed)}
	}
}

// restore gives every player their whole time before they are idle.
func (m *teamMode) restore(saved savedRoom) error {
	if saved.Team == nil {
		return errors.New("its team's game is missing")
	}
	if _, refusal := m.start(nil, 0); refusal != "" {
		return refusal
	}
	if err := m.game.Follow(saved.Team.Journal, nil); err != nil {
		return err
	}
	for _, s := range m.room.seats {
		m.quiet[s] = quietSpell{since: max(m.room.clock(), 0)}
	}
	m.id, m.started, m.receipt, m.removed = saved.Team.ID, saved.Team.Started, saved.Team.Receipt, saved.Team.Removed
	m.storing = m.receipt.State != "" && m.receipt.State != StoreFailed
	if m.room.phase == Finished {
		m.store()
	}
	return nil
}
