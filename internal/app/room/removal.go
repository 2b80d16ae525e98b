package room

import (
	"slices"
	"strings"
)

// remove sends the members who have a name out of the room, and keeps them out.
func (r *room) remove(asker *seat, name string) Reply {
	named := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.left || !strings.EqualFold(s.Name, name) })
	switch {
	case len(named) == 0:
		return refuse("Nobody of that name is in the room.")
	case named[0].ID == asker.ID:
		return refuse("To leave, type leave.")
	case named[0].Teacher && (!asker.Teacher || named[0].ID == r.owner):
		return refuse("A teacher cannot be removed.")
	case asker.OwnClassesOnly && named[0].Teacher && !named[0].OwnClassesOnly:
		return refuse("An administrator cannot be removed.")
	case asker.OwnClassesOnly && (asker != r.host || r.isMeeting()) && !asker.teachesAny(named[0].Classes...):
		return refuse("%s is in none of your classes.", named[0].Name)
	}
	for _, s := range named {
		r.removed[s.ID] = true
		r.vacate(s, "was removed by the host")
	}
	return Reply{}
}
