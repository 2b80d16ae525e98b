package statemachine

import (
	"time"

	"warren/internal/app"
	"warren/internal/app/room"
)

// maxSessions keeps the crowd small, so that the same few people meet often.
const maxSessions = 9

// open starts a session. If there are too many, it first drops one.
func (m *machine) open(n *network, client app.Client) *session {
	if len(m.sessions) >= maxSessions {
		drop(m)
	}
	m.opened++
	s := &session{number: m.opened, network: n, who: m.teacher}
	client.Remember = func(token string) { s.token = token }
	// Only a session that runs one command can be logged in beside another.
	s.oneCommand = m.chance(3)
	client.OneCommand = s.oneCommand
	s.Client = m.server.ConnectOn(n.Connection, client)
	if client.TeacherKey == "" {
		s.who = &person{name: s.Actor().Name}
	}
	m.sessions = append(m.sessions, s)
	m.did(nil, "%s connects", s)
	return s
}

// goHome leaves any game or room, as a front end does before it opens another screen.
func (s *session) goHome() {
	if s.Game != nil {
		s.Game.Suspend(s.Context)
	}
	if s.Seat != nil {
		s.Seat.Leave(s.Context)
	}
	s.Game, s.Seat, s.seat = nil, nil, nil
}

func connect(m *machine) bool {
	var client app.Client
	if m.chance(3) {
		client.TeacherKey = m.staff.TeacherKey
	}
	m.open(newNetwork(), client)
	return true
}

func openChannel(m *machine) bool {
	first := pick(m, m.sessions)
	if first == nil {
		return false
	}
	s := m.open(first.network, app.Client{TeacherKey: first.TeacherKey})
	return m.did(nil, "%s shares the connection of %s", s, first)
}

func drop(m *machine) bool {
	s := pick(m, m.sessions)
	if s == nil {
		return false
	}
	s.Disconnect()
	m.sessions = where(m.sessions, func(other *session) bool { return other != s })
	return m.did(nil, "%s drops", s)
}

func letTimePass(m *machine) bool {
	wait := pick(m, []time.Duration{time.Second, 4 * time.Second, 20 * time.Second, room.SeatKept})
	time.Sleep(wait)
	return m.did(nil, "%s passes", wait)
}

func switchTab(m *machine) bool {
	s := pick(m, where(m.sessions, func(s *session) bool { return s.tabClosed }))
	if s == nil {
		s = pick(m, where(m.sessions, isSeated))
	}
	if s == nil {
		return false
	}
	s.tabClosed = !s.tabClosed
	s.SetAway(s.tabClosed)
	if s.seat != nil {
		s.seat.mayBeLost = s.tabClosed
	}
	return m.did(nil, "%s has tabClosed %t", s, s.tabClosed)
}
