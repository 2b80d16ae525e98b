package statemachine

import (
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/testkit/apptest"
)

var fileLevels = []string{"corridor", "fork", heldLevel}

// route returns up to limit more moves of a game's shortest win. Nobody here strays from it.
func route(game attempt.Record, limit int) []games.Action {
	rest := game.Entry.Level.Solve()[game.Moves:]
	return rest[:min(len(rest), limit)]
}

func moveAlone(m *machine) bool {
	m.playAlone(1)
	return len(m.last.moved) > 0
}

func winAlone(m *machine) bool { return m.playAlone(apptest.MaxMoves) }

// playAlone has someone make moves in their game, or in a new one. It reports whether they won.
func (m *machine) playAlone(moves int) bool {
	s := pick(m, where(m.sessions, func(s *session) bool { return s.seat == nil }))
	if s == nil {
		return false
	}
	if s.Game == nil {
		name := pick(m, fileLevels)
		level, err := s.FindLevel(s.Context, name, "")
		if !m.did(err, "%s plays %s", s, name) {
			return false
		}
		s.Game = s.Play(attempt.New(level, attempt.Terms{Mode: attempt.Solo}))
	}
	for _, move := range route(s.Game.Record(), moves) {
		if outcome, _ := s.Game.Step(s.Context, move); outcome.Refused() {
			m.did(nil, "%s cannot move: %s", s, outcome.Message)
			return false
		}
		m.last.moved = append(m.last.moved, s)
	}
	s.Game.Checkpoint()
	won := m.played(s, s.Game.Record())
	if won {
		s.Game = nil
	}
	return won
}

func resume(m *machine) bool {
	s := pick(m, where(m.sessions, func(s *session) bool { return s.Game != nil }))
	if s == nil || m.chance(3) {
		s = pick(m, m.sessions)
	}
	if s == nil {
		return false
	}
	s.goHome()
	game, err := s.Resume(s.Context)
	if !m.did(err, "%s goes to the menu and resumes", s) {
		return false
	}
	s.Game = s.Play(game)
	s.Game.Checkpoint()
	return true
}

func moveInRoom(m *machine) bool {
	m.playInRoom(1)
	return len(m.last.moved) > 0
}

func winInRoom(m *machine) bool { return m.playInRoom(apptest.MaxMoves) }

func isRacing(s *session) bool {
	if s.seat == nil {
		return false
	}
	game, racing := s.Seat.Record()
	return racing && game.Status == games.Playing
}

// playInRoom has someone make moves in their race. It reports whether they won.
func (m *machine) playInRoom(moves int) bool {
	s := pick(m, where(m.sessions, isRacing))
	if s == nil {
		return false
	}
	game, _ := s.Seat.Record()
	for _, action := range route(game, moves) {
		if !m.race(s, action) {
			return false
		}
		m.last.moved = append(m.last.moved, s)
	}
	game, _ = s.Seat.Record()
	return m.played(s, game)
}

// race offers a move a few times, which is enough to outlast a countdown but not a pause.
func (m *machine) race(s *session, action games.Action) bool {
	for range 3 {
		move, err := s.Seat.Move(s.Context, action)
		if err != nil {
			return m.did(err, "%s moves", s)
		}
		if move.Wait == 0 {
			return !move.Outcome.Refused()
		}
		time.Sleep(move.Wait)
	}
	m.did(nil, "%s has to wait", s)
	return false
}

// played records a game as its player last saw it, and reports whether it is won.
func (m *machine) played(s *session, game attempt.Record) bool {
	m.did(nil, "%s is at move %d of %s: %s", s, game.Moves, game.Entry.Name, game.Status)
	if game.Status != games.Won {
		return false
	}
	if win := (result{gameID: game.ID, level: game.Entry}); s.who.named {
		m.addResult(win, s.who)
	} else {
		s.guestWins = append(s.guestWins, win)
	}
	return true
}

func (m *machine) addResult(win result, owner *person) {
	win.owner = owner
	m.results = append(m.results, win)
	m.last.won = append(m.last.won, win)
}
