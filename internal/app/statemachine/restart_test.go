package statemachine

import (
	"slices"

	"warren/games"
	"warren/internal/app"
)

// A position is what a player has in a room.
type position struct {
	seat, moves int
	status      games.Status
	level       string
}

func positionIn(taken *app.Seat) position {
	view, _ := taken.View()
	return position{seat: taken.Number(), moves: view.Moves, status: view.Status, level: taken.Course().Name}
}

// A comeback is a player's attempt to take their seat back after a restart.
type comeback struct {
	who           *person
	before, after position
	err           error
}

// hasSeatKept reports whether a session has a seat that its player can come back to.
func hasSeatKept(s *session) bool {
	if s.seat == nil || s.Seat.IsWatcher() || s.seat.isOneOfTwo() {
		return false
	}
	r := s.seat.room
	// A student who has been dropped from a class may stay in its room, but cannot come back to it.
	return r.class == nil || s.who.teacher || slices.Contains(s.who.classes, r.class)
}

func restart(m *machine) bool {
	players := where(m.sessions, hasSeatKept)
	m.server.Restart()
	m.staff = m.server.Connect(app.Client{TeacherKey: m.staff.TeacherKey})
	m.colleague = m.server.Connect(app.Client{TeacherKey: m.colleague.TeacherKey})
	m.sessions, m.last.thorough = nil, true
	m.did(nil, "the server restarts")
	for _, old := range players {
		m.comeBack(old)
	}
	// Some other students come back too, to show what the server has remembered about them.
	for _, c := range m.credentials {
		if c.kind == pass && !c.revoked && m.chance(3) {
			m.logIn(m.open(newNetwork(), app.Client{}), c)
		}
	}
	return true
}

// comeBack has the player of a session that the restart ended connect again, and rejoin.
func (m *machine) comeBack(old *session) {
	s := m.open(newNetwork(), app.Client{TeacherKey: old.TeacherKey})
	for _, c := range m.credentials {
		if c.owner == old.who && c.kind == pass && !c.revoked {
			m.logIn(s, c)
		}
	}
	typed := old.Seat.RejoinCode()
	back := comeback{who: old.who, before: positionIn(old.Seat)}
	taken, err := s.Rejoin(s.Context, typed)
	if back.err = err; m.did(err, "%s rejoins %s", s, typed) {
		back.after = positionIn(taken)
		m.sit(s, taken, typed)
	}
	m.last.returns = append(m.last.returns, back)
}

func restartKeepsEverySeat(m *machine) {
	for _, back := range m.last.returns {
		if back.after != back.before {
			m.failf("%s had %+v, and now has %+v (error: %v)", back.who.name, back.before, back.after, back.err)
		}
	}
}
