package room

import (
	"fmt"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// raceMode has every player play the same level, each in a game of their own.
type raceMode struct {
	room  *room
	level catalog.Entry
	// openMap is true if players can see the whole level, so that showing them
	// where the others are gives nothing away.
	openMap bool
	games   map[*seat]*attempt.Attempt
}

func newRace(r *room, level catalog.Entry) *raceMode {
	game, _ := r.hub.games.Find(level.Level.Kind()) // the room has checked that the game is known
	return &raceMode{room: r, level: level, openMap: game.OpenMap, games: map[*seat]*attempt.Attempt{}}
}

func (m *raceMode) start([]*seat, int) (string, safe.Error) { return "", "" }

func (m *raceMode) add(s *seat) {
	m.games[s] = attempt.New(m.level, attempt.Terms{Mode: attempt.Race, Fog: m.room.settings.Fog, Bot: s.Bot})
}

func (m *raceMode) remove(s *seat) { delete(m.games, s) }

// handOver gives the game a new ID. The seat's previous holder may still save their own
// copy, and one ID can be stored for only one player.
func (m *raceMode) handOver(s *seat) {
	if game := m.games[s]; game != nil {
		record := game.Record()
		record.ID = attempt.NewID()
		m.games[s] = attempt.Resume(record)
	}
}

func (m *raceMode) act(s *seat, action games.Action) Reply {
	r, game := m.room, m.games[s]
	if m.isDone(game) {
		return refuse("Your race is over. Wait for the others.")
	}
	at := r.clock()
	outcome := game.Step(action, at)
	if !outcome.Refused() && !s.Named {
		game.MarkAsGuest()
	}
	switch record := game.Record(); {
	case record.Status == games.Won && r.effectiveSettings().Ranking == Unranked:
		r.announce(s.Name + " finished.")
	case record.Status == games.Won:
		r.announce(fmt.Sprintf("%s finished in %.1f s, on move %d.", s.Name, record.Elapsed.Seconds(), record.Moves))
	case m.isDone(game):
		r.announce(s.Name + " is out.")
	}
	return Reply{Outcome: outcome, At: at}
}

// isDone reports whether a game is won, lost or out of moves.
func (m *raceMode) isDone(game *attempt.Attempt) bool {
	return game.Over() || game.ReachedLimit(m.room.hub.maxMoves)
}

func (m *raceMode) hasPlayed(s *seat) bool {
	game := m.games[s]
	return game != nil && game.View().Moves > 0
}

func (m *raceMode) view(s *seat, own *Own) {
	if game := m.games[s]; game != nil {
		own.Game = game.Record()
	}
}

func (m *raceMode) standing(s *seat, standing *Standing) {
	if game := m.games[s]; game != nil {
		record := game.Record()
		standing.Status, standing.Moves, standing.Time = record.Status, record.Moves, record.Elapsed
	}
}

// show adds the players' positions. If the positions would give the answer away,
// only watchers get them, and only when the host has turned Reveal on.
func (m *raceMode) show(snapshot *Snapshot) *Snapshot {
	switch settings := m.room.settings; {
	case m.openMap && !settings.Fog:
		snapshot.Crowds = m.crowds(snapshot.Players)
	case settings.Reveal:
		revealed := *snapshot
		revealed.Crowds = m.crowds(snapshot.Players)
		return &revealed
	}
	return snapshot
}

func (m *raceMode) crowds(players []Standing) map[games.Point][]int {
	crowds := map[games.Point][]int{}
	for i, player := range players {
		s := m.room.byNumber[player.Seat]
		if game := m.games[s]; game != nil && !s.left {
			at := game.View().Position
			crowds[at] = append(crowds[at], i)
		}
	}
	return crowds
}

func (m *raceMode) tick() {}

// result ends the race when nobody is left to wait for. The race waits for a player
// who has lost their connection, unless they never moved and someone else is done.
func (m *raceMode) result() (string, bool) {
	someoneDone, someoneAbsent := false, false
	for s, game := range m.games {
		switch {
		case m.isDone(game):
			someoneDone = true
		case s.left:
		case s.connected() || m.hasPlayed(s):
			return "", false
		default:
			someoneAbsent = true
		}
	}
	return "The race is over.", someoneDone || !someoneAbsent
}
