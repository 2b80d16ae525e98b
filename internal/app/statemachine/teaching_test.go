package statemachine

import (
	"slices"

	"warren/internal/app/moderation"
	"warren/internal/app/school"
)

func pauseEveryone(m *machine) bool {
	if !m.did(m.server.Moderation.Pause(m.staff.Context, m.staff.Actor(), moderation.Everyone), "pause") {
		return false
	}
	m.paused = true
	return true
}

func pauseClass(m *machine) bool {
	c := pick(m, m.classes)
	if !m.did(m.server.Moderation.Pause(m.staff.Context, m.staff.Actor(), c.Class), "pause %s", c.Name) {
		return false
	}
	c.paused = true
	return true
}

func unpauseEveryone(m *machine) bool {
	_, err := m.server.Moderation.Unpause(m.staff.Context, m.staff.Actor(), moderation.Everyone)
	if !m.did(err, "unpause") {
		return false
	}
	m.paused = false
	for _, c := range m.classes {
		c.paused = false
	}
	return true
}

func unpauseClass(m *machine) bool {
	c := pick(m, m.classes)
	_, err := m.server.Moderation.Unpause(m.staff.Context, m.staff.Actor(), c.Class)
	if !m.did(err, "unpause %s", c.Name) {
		return false
	}
	c.paused = false
	return true
}

// players returns everyone whom a teacher can name: the students, and the guests who are connected.
func (m *machine) players() []*person {
	all := slices.Clone(m.students)
	for _, s := range where(m.sessions, isGuest) {
		all = append(all, s.who)
	}
	return all
}

func mute(m *machine) bool   { return m.setMuted(pick(m, m.players()).name, true) }
func unmute(m *machine) bool { return m.setMuted(pick(m, m.players()).name, false) }

func (m *machine) setMuted(name string, muted bool) bool {
	_, err := m.server.Moderation.SetMuted(m.staff.Context, m.staff.Actor(), name, muted)
	if !m.did(err, "set %s's mute to %t", name, muted) {
		return false
	}
	for _, p := range where(m.players(), func(p *person) bool { return p.name == name }) {
		p.muted = muted
		for _, s := range m.sessions {
			switch {
			case muted && s.who == p:
				s.network.muted[p] = true
			case s.who == p:
				m.forgetAbsent(s.network)
				delete(s.network.muted, p)
			case !muted:
				delete(s.network.muted, p)
			}
		}
	}
	return true
}

func ban(m *machine) bool { return m.setBanned(pick(m, m.students), true) }

func unban(m *machine) bool {
	p := pick(m, where(m.students, func(p *person) bool { return p.banned }))
	return p != nil && m.setBanned(p, false)
}

func (m *machine) setBanned(p *person, banned bool) bool {
	_, err := m.server.Moderation.SetBanned(m.staff.Context, m.staff.Actor(), p.name, banned)
	if !m.did(err, "set %s's ban to %t", p.name, banned) {
		return false
	}
	p.banned = banned
	return true
}

func reset(m *machine) bool {
	p := pick(m, m.students)
	_, text, err := m.server.Moderation.ResetPass(m.staff.Context, m.staff.Actor(), p.name)
	if !m.did(err, "reset %s", p.name) {
		return false
	}
	m.wasReset(p, text)
	return true
}

func resetClass(m *machine) bool {
	c := pick(m, m.classes)
	handout, err := m.server.School.ResetPasses(m.staff.Context, m.staff.Actor(), c.Class)
	if !m.did(err, "reset %s", c.Name) {
		return false
	}
	for _, p := range where(m.students, func(p *person) bool { return slices.Contains(p.classes, c) }) {
		slips := where(handout.Slips, func(slip school.Slip) bool { return slip.Player == p.name })
		if len(slips) != 1 {
			m.failf("%s got %d slips", p.name, len(slips))
		}
		m.wasReset(p, slips[0].Pass)
	}
	return true
}

func (m *machine) wasReset(p *person, newPass string) {
	m.revoke(p, pass, key, token)
	m.credentials = append(m.credentials, &credential{kind: pass, text: newPass, owner: p})
}

func assignHeldLevel(m *machine) bool {
	c := pick(m, m.classes)
	_, err := m.server.School.Assign(m.staff.Context, m.staff.Actor(), c.Class, school.AssignRequest{Level: heldLevel})
	if !m.did(err, "assign %s to %s", heldLevel, c.Name) {
		return false
	}
	c.hasHeldLevel = true
	return true
}

func withdrawHeldLevel(m *machine) bool {
	c := pick(m, m.classes)
	_, err := m.server.School.Unassign(m.staff.Context, m.staff.Actor(), c.Class, heldLevel)
	if !m.did(err, "withdraw %s from %s", heldLevel, c.Name) {
		return false
	}
	c.hasHeldLevel = false
	return true
}

func switchRankings(m *machine) bool {
	c, hide := pick(m, m.classes), m.chance(3)
	if !m.did(m.server.School.SetRankings(m.staff.Context, m.staff.Actor(), c.Class, !hide), "set %s's rankings to %t", c.Name, !hide) {
		return false
	}
	c.hidesRankings = hide
	return true
}

func switchEnrolment(m *machine) bool {
	c := pick(m, m.classes)
	on := c.enrolmentOff
	if !m.did(m.server.School.SetEnrolment(m.staff.Context, m.staff.Actor(), c.Class, on), "set %s's enrolment to %t", c.Name, on) {
		return false
	}
	c.enrolmentOff = !on
	return true
}

func dropStudent(m *machine) bool {
	p, c := pick(m, m.students), pick(m, m.classes)
	_, err := m.server.School.DropStudent(m.staff.Context, m.staff.Actor(), c.Class, p.name)
	if !m.did(err, "drop %s from %s", p.name, c.Name) {
		return false
	}
	p.formerClasses = append(p.formerClasses, c)
	p.classes = where(p.classes, func(other *class) bool { return other != c })
	return true
}
