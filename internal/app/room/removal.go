package room

// botID returns what stands for a member's bot among the removed, if the member themselves may stay.
func botID(id string) string { return "bot of " + id }

func (r *room) isRemoved(m Member) bool { return r.removed[m.ID] || (m.Bot && r.removed[botID(m.ID)]) }

// remove sends the members who have a name out of the room, and keeps them out.
func (r *room) remove(asker *seat, name string) Reply {
	named, onlyBot := r.seatsCalled(name)
	switch {
	case len(named) == 0:
		return refuse("Nobody of that name is in the room.")
	case named[0].ID == asker.ID && onlyBot: // anyone who may remove may remove their own bot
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
		if onlyBot {
			r.removed[botID(s.ID)] = true
		} else {
			r.removed[s.ID] = true
		}
		r.vacate(s, "was removed by the host")
	}
	return Reply{}
}
