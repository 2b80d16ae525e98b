package statemachine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

// A lab is the program assignment that each class has. It has one hidden level, and late work earns half.
type lab struct {
	due        time.Time
	fog        bool
	extensions map[*person]time.Time
	handIns    []*handIn
}

type handIn struct {
	id     string
	author *person
	made   time.Time
	// The rest is about its latest report. replay is empty until there is one.
	replay   string
	fog, won bool
}

// assignLab makes the work due early in a run, so that there are hand-ins on both sides of the date.
func (m *machine) assignLab(c *class) {
	c.lab.extensions, c.lab.due = map[*person]time.Time{}, time.Now().Truncate(time.Second).Add(10*time.Second)
	m.server.Assign(m.staff, c.Class, school.AssignRequest{
		Level: "maze:5x5", Task: "lab", Program: new(1), Late: new(50), Due: new(c.lab.due.Format(time.DateTime)),
	})
}

func (l *lab) isLate(p *person, at time.Time) bool {
	return !l.due.IsZero() && at.After(l.due) && at.After(l.extensions[p])
}

// markOf returns a student's mark as [school.Mark.Score] gives it.
func (l *lab) markOf(p *person) string {
	all := where(l.handIns, func(h *handIn) bool { return h.author == p })
	points := 5
	if onTime := where(all, func(h *handIn) bool { return !l.isLate(p, h.made) }); len(onTime) > 0 {
		all, points = onTime, 10
	}
	if len(all) == 0 {
		if l.isLate(p, time.Now()) {
			return "0 of 10"
		}
		return ""
	}
	switch h := all[len(all)-1]; {
	case h.replay == "" || h.fog != l.fog:
		return ""
	case !h.won:
		points = 0
	}
	return fmt.Sprint(points, " of 10")
}

// submit mostly picks one of the class's students, and mostly has the hand-in graded at once, as with --follow.
func submit(m *machine) bool {
	s, c := pick(m, m.sessions), pick(m, m.classes)
	if !m.chance(5) {
		s = pick(m, where(m.sessions, func(s *session) bool { return slices.Contains(s.who.classes, c) }))
	}
	if s == nil {
		return false
	}
	made := time.Now().Truncate(time.Millisecond)
	receipt, err := m.server.School.Submit(s.Context, s.Actor(), c.Name+"/lab", apptest.Python("pass"))
	if agreed := m.did(err, "%s hands in to %s", s, c.Name); agreed != slices.Contains(s.who.classes, c) {
		m.failf("only the class's students, and all of them, may hand in")
	} else if agreed {
		h := &handIn{id: receipt.ID, author: s.who, made: made}
		c.lab.handIns = append(c.lab.handIns, h)
		if !m.chance(4) {
			m.gradeHandIn(c, h)
		}
	}
	return err == nil
}

func grade(m *machine) bool {
	c := pick(m, m.classes)
	h := pick(m, c.lab.handIns)
	return h != nil && m.gradeHandIn(c, h)
}

func (m *machine) gradeHandIn(c *class, h *handIn) bool {
	plan := pick(m, []string{"w", "w", "c"})
	work := apptest.Must(m.server.School.GradingWork(m.staff.Context, m.staff.Actor(), c.Class, "lab"))(m.t)
	_, err := m.server.School.Report(m.staff.Context, m.staff.Actor(), h.id, m.server.ReportFor(work, plan))
	if !m.did(err, "grade a hand-in of %s's in %s as %s", h.author.name, c.Name, plan) {
		return false
	}
	result := apptest.Must(m.server.School.HandInResult(m.staff.Context, m.staff.Actor(), h.id))(m.t).Result
	h.replay, _, _ = strings.Cut(result.Hidden[0].Replay, "-")
	h.fog, h.won = c.lab.fog, plan == "w"
	return true
}

// nearNow returns a whole second that is a little before or after now.
func (m *machine) nearNow() time.Time {
	return time.Now().Truncate(time.Second).Add(pick(m, []time.Duration{-time.Minute, -2 * time.Second, 2 * time.Second, time.Minute}))
}

func reviseLab(m *machine) bool {
	c, due, fog := pick(m, m.classes), m.nearNow(), m.chance(5)
	revision := school.Revision{Set: school.AssignRequest{Due: new(due.Format(time.DateTime)), Fog: fog}, NoFog: !fog}
	_, err := m.server.School.Revise(m.staff.Context, m.staff.Actor(), c.Class, "lab", revision)
	if !m.did(err, "make %s's lab due in %s, with fog %t", c.Name, time.Until(due), fog) {
		return false
	}
	c.lab.due, c.lab.fog = due, fog
	return true
}

func extendLab(m *machine) bool {
	c, p, due := pick(m, m.classes), pick(m, m.students), m.nearNow()
	_, err := m.server.School.Extend(m.staff.Context, m.staff.Actor(), c.Class, "lab", p.name, due)
	if !m.did(err, "give %s %s more for %s's lab", p.name, time.Until(due), c.Name) {
		return false
	}
	c.lab.extensions[p] = due
	return true
}

func theRightHandInCounts(m *machine) {
	for _, s := range sample(m, m.sessions) {
		for _, task := range apptest.Must(m.server.School.Tasks(s.Context, s.Actor()))(m.t) {
			c := where(m.classes, func(c *class) bool { return c.Name == task.ClassName })[0]
			if want := c.lab.markOf(s.who); task.Assignment.Program > 0 && task.Mark.Score() != want {
				m.failf("%s has %q in %s, and should have %q", s, task.Mark.Score(), c.Name, want)
			}
		}
	}
}

func noStudentSeesAHiddenGameEarly(m *machine) {
	for _, c := range sample(m, m.classes) {
		stillOpen := slices.ContainsFunc(m.students, func(p *person) bool { return !c.lab.isLate(p, time.Now()) })
		for _, h := range sample(m, where(c.lab.handIns, func(h *handIn) bool { return h.replay != "" })) {
			for _, s := range where(m.sessions, func(s *session) bool { return s.who == h.author }) {
				if _, err := m.server.Records.Replay(s.Context, s.Actor(), h.replay); (err != nil) != stillOpen {
					m.failf("%s asked for a hidden game while the work's being open was %t: %v", s, stillOpen, err)
				}
			}
		}
	}
}
