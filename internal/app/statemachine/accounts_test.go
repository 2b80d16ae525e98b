package statemachine

import (
	"cmp"
	"fmt"
	"slices"

	"warren/internal/app"
	"warren/internal/app/account"
)

var studentNames = []string{"Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal"}

// unusedName returns a name that nobody has, until they run out.
func (m *machine) unusedName() string { return studentNames[len(m.students)%len(studentNames)] }

func takeName(m *machine) bool {
	s := pick(m, where(m.sessions, isGuest))
	return s != nil && m.register(s, m.unusedName())
}

// takeGuestsName stores a name that a guest is using, so that it means two people.
func takeGuestsName(m *machine) bool {
	guests := where(m.sessions, isGuest)
	return len(guests) > 0 && m.register(pick(m, guests), pick(m, guests).who.name)
}

func (m *machine) register(s *session, name string) bool {
	login, err := s.Register(s.Context, name)
	if !m.did(err, "%s takes the name %s", s, name) {
		return false
	}
	// A guest's own mute moves to their new name.
	p := &person{name: name, named: true, muted: s.who.muted}
	delete(s.network.muted, s.who)
	m.students = append(m.students, p)
	m.credentials = append(m.credentials, &credential{kind: pass, text: login.NewPass, owner: p})
	m.loggedIn(s, p, nil)
	return true
}

// loggedIn records a log-in. If it was made with a token, first is that token's.
func (m *machine) loggedIn(s *session, p *person, first *credential) {
	s.become(p)
	given := &credential{kind: token, text: s.token, owner: p}
	given.first = cmp.Or(first, given)
	s.firstToken = given.first
	m.credentials = append(m.credentials, given)
	for _, win := range s.guestWins {
		m.addResult(win, p)
	}
	s.guestWins = nil
}

// pickCredential returns a credential of a kind, which is sometimes a revoked one, or nil.
func (m *machine) pickCredential(kind credentialKind) *credential {
	revoked := m.chance(4)
	return pick(m, where(m.credentials, func(c *credential) bool { return c.kind == kind && c.revoked == revoked }))
}

func logInWithPass(m *machine) bool {
	s, c := pick(m, where(m.sessions, isGuest)), m.pickCredential(pass)
	return s != nil && c != nil && m.logIn(s, c)
}

func logInWithKey(m *machine) bool {
	c := m.pickCredential(key)
	return c != nil && m.logIn(m.open(newNetwork(), app.Client{}), c)
}

func logInWithToken(m *machine) bool {
	c := m.pickCredential(token)
	return c != nil && m.logIn(m.open(newNetwork(), app.Client{}), c)
}

func (m *machine) logIn(s *session, c *credential) bool {
	var err error
	switch c.kind {
	case pass:
		_, err = s.LoginByPass(s.Context, c.owner.name, c.text)
	case key:
		_, err = s.LoginByKey(s.Context, c.owner.name, account.Key{Fingerprint: c.text})
	case token:
		err = s.LoginByToken(s.Context, c.text)
	}
	m.last.logins = append(m.last.logins, loginAttempt{c, err})
	if !m.did(err, "%s logs in with %s's %s", s, c.owner.name, c.kind) {
		return false
	}
	m.loggedIn(s, c.owner, c.first)
	return true
}

func logOut(m *machine) bool {
	s := pick(m, where(m.sessions, func(s *session) bool { return !s.who.teacher }))
	if s == nil {
		return false
	}
	m.did(nil, "%s logs out", s)
	s.goHome()
	s.Logout(s.Context)
	for _, c := range m.credentials {
		c.revoked = c.revoked || (c.kind == token && c.first == s.firstToken)
	}
	s.become(&person{name: s.Actor().Name})
	s.guestWins = nil
	return true
}

func addKey(m *machine) bool {
	s := pick(m, where(m.sessions, isNamed))
	if s == nil {
		return false
	}
	fingerprint, err := m.server.Accounts.AddKey(s.Context, s.Actor(), "", fmt.Sprint("SHA256:", len(m.credentials)))
	if !m.did(err, "%s adds a key", s) {
		return false
	}
	m.credentials = append(m.credentials, &credential{kind: key, text: fingerprint, owner: s.who})
	return true
}

func replacePass(m *machine) bool {
	s := pick(m, where(m.sessions, isNamed))
	if s == nil {
		return false
	}
	text, err := s.ReplacePass(s.Context)
	if !m.did(err, "%s replaces their pass", s) {
		return false
	}
	m.revoke(s.who, pass, token)
	s.revoked = false
	m.credentials = append(m.credentials, &credential{kind: pass, text: text, owner: s.who})
	return true
}

func enrol(m *machine) bool {
	s := pick(m, where(m.sessions, isNamed))
	return s != nil && m.enrol(s, pick(m, m.classes))
}

func (m *machine) enrol(s *session, c *class) bool {
	_, err := s.Enrol(s.Context, c.Code)
	if !m.did(err, "%s enrols in %s", s, c.Name) || slices.Contains(s.who.classes, c) {
		return false
	}
	if c.enrolmentOff {
		m.failf("%s got into %s, whose enrolment is off", s, c.Name)
	}
	s.who.classes = append(s.who.classes, c)
	return true
}
