package room

import "slices"

// A charge is what decides which teachers a room is in the charge of.
type charge struct {
	class, owner string
	hostClasses  []string
}

func (s *Snapshot) charge() charge { return charge{s.Settings.Class, s.Owner, s.HostClasses} }

func (r *room) charge() charge {
	c := charge{class: r.settings.Class, owner: r.owner}
	if r.host != nil {
		c.hostClasses = r.host.Classes
	}
	return c
}

// oversees reports whether a member has a teacher's rights in a room. An administrator has them
// everywhere. Another teacher has them in their classes' rooms, and in any room without a class that
// they opened or that one of their students hosts. Elsewhere they are like any player.
func (m Member) oversees(c charge) bool {
	switch {
	case !m.OwnClassesOnly:
		return m.Teacher
	case c.class != "":
		return m.teachesAny(c.class)
	}
	return m.ID == c.owner || m.teachesAny(c.hostClasses...)
}

// teachesAny reports whether a member is an administrator, or a teacher of any of the classes.
func (m Member) teachesAny(classIDs ...string) bool {
	isTaught := func(id string) bool { return slices.Contains(m.Teaches, id) }
	return m.Teacher && (!m.OwnClassesOnly || slices.ContainsFunc(classIDs, isTaught))
}

// IsOverseenBy reports whether a member has a teacher's rights in the room.
func (s *Snapshot) IsOverseenBy(m Member) bool { return m.oversees(s.charge()) }

// maySeeIn is like maySee, but shows an unapproved level to a teacher only in a room that they oversee.
func (m Member) maySeeIn(c charge, levelName string, secrecy Secrecy) bool {
	return m.maySee(levelName, secrecy) && (!secrecy.Unapproved || !m.Teacher || m.oversees(c))
}
