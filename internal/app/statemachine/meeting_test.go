package statemachine

import (
	"slices"
	"strings"
)

// whoShowsOnlyClassmates relies on the machine's server having classes, and on no action choosing another reach.
func whoShowsOnlyClassmates(m *machine) {
	viewer := pick(m, where(m.sessions, func(s *session) bool { return !s.who.teacher }))
	if viewer == nil {
		return
	}
	peers, _ := m.server.Meeting.Who(viewer.Context, viewer.Actor()) // a refusal shows nobody
	for _, peer := range peers {
		mayBeShown := func(s *session) bool {
			isClassmate := slices.ContainsFunc(s.who.classes, func(c *class) bool { return slices.Contains(viewer.who.classes, c) })
			return s.who.name == peer.Name && isClassmate && !s.who.hidesRankings()
		}
		if !slices.ContainsFunc(m.sessions, mayBeShown) || strings.Contains(peer.Doing, heldLevel) {
			m.failf("%s is shown %+v", viewer, peer)
		}
	}
}
