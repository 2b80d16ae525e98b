package statemachine

import (
	"slices"

	"warren/internal/app/moderation"
)

const colleagueName = "colleague"

func isShared(c *class) bool { return c.shared }

func switchShare(m *machine) bool {
	c, change := pick(m, m.classes), m.server.School.Share
	if c.shared {
		change = m.server.School.Unshare
	}
	_, err := change(m.staff.Context, m.staff.Actor(), c.Class, colleagueName)
	if !m.did(err, "set %s's sharing to %t", c.Name, !c.shared) {
		return false
	}
	c.shared = !c.shared
	return true
}

func pauseColleaguesClasses(m *machine) bool {
	if !m.did(m.server.Moderation.Pause(m.colleague.Context, m.colleague.Actor(), moderation.Everyone), "the colleague pauses") {
		return false
	}
	for _, c := range where(m.classes, isShared) {
		c.paused = true
	}
	return true
}

func colleagueReachesOnlySharedClasses(m *machine) {
	ctx, actor := m.colleague.Context, m.colleague.Actor()
	for _, p := range sample(m, m.students) {
		_, err := m.server.Accounts.Find(ctx, actor, p.name)
		if theirs := slices.ContainsFunc(slices.Concat(p.classes, p.formerClasses), isShared); theirs != (err == nil) {
			m.failf("%s is the colleague's student: %t, but finding them gives %v", p.name, theirs, err)
		}
	}
	rows, _ := m.server.Moderation.Who(ctx, actor, moderation.Everyone) // a refusal shows nobody
	for _, row := range rows {
		mayBeShown := func(s *session) bool { return s.who.name == row.Name && slices.ContainsFunc(s.who.classes, isShared) }
		if row.ID != actor.ID && !slices.ContainsFunc(m.sessions, mayBeShown) {
			m.failf("the colleague is shown %s", row.Name)
		}
	}
}
