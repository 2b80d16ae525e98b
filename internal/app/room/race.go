package room

import (
	"fmt"
	"time"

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
	at := r.clock() - s.excused
	outcome := game.Step(action, at)
	if !outcome.Refused() && !s.Named {
		game.MarkAsGuest()
	}
	switch record := game.Record(); {
	case record.Status == games.Won && r.effectiveSettings().Ranking == Unranked:
		r.announce(s.label() + " finished.")
	case record.Status == games.Won:
		r.announce(fmt.Sprintf("%s finished in %.1f s, on move %d.", s.label(), record.Elapsed.Seconds(), record.Moves))
	case m.isDone(game):
		r.announce(s.label() + " is out.")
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
	return m.room.crowds(players, func(s *seat) (games.Point, bool) {
		if game := m.games[s]; game != nil {
			return game.View().Position, true
		}
		return games.Point{}, false
	})
}

func (m *raceMode) tick() {}

// result ends the race when nobody is left to wait for. Until someone is done, it waits for
// every player who has a seat. After that, it waits for one who is away only if they were
// interrupted, or have moved and went away a moment ago.
func (m *raceMode) result() (Result, bool) {
	someoneDone, someoneAbsent := false, false
	for s, game := range m.games {
		switch {
		case s.House:
		case m.isDone(game) || s.resigned:
			someoneDone = true
		case s.left:
		case s.connected() || s.interrupted || (m.hasPlayed(s) && time.Since(s.awaySince) < awayWait):
			return Result{}, false
		default:
			someoneAbsent = true
		}
	}
	return Result{Text: "The race is over."}, someoneDone || !someoneAbsent
}

func (m *raceMode) save(saved *savedRoom) {
	for s, game := range m.games {
		record := game.Record()
		saved.Games = append(saved.Games, savedGame{
			Seat: s.Seat, ID: record.ID, Fog: record.Fog, AsGuest: record.AsGuest, Started: record.Started, Journal: record.Journal,
		})
	}
}

func (m *raceMode) restore(saved savedRoom) error {
	for _, game := range saved.Games {
		journal, err := attempt.ParseJournal(game.Journal)
		if err != nil {
			return err
		}
		if s := m.room.byNumber[game.Seat]; s != nil {
			terms := attempt.Terms{Mode: attempt.Race, Fog: game.Fog, Bot: s.Bot, AsGuest: game.AsGuest}
			m.games[s] = attempt.Resume(attempt.Record{ID: game.ID, Entry: m.level, Terms: terms, Started: game.Started, Journal: journal})
		}
	}
	for _, s := range m.room.seats {
		if !s.Watcher && m.games[s] == nil && m.room.phase.Underway() {
			return fmt.Errorf("seat %d has no game", s.Seat)
		}
	}
	return nil
}
