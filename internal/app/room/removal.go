package room

import (
	"maps"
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
	}
	for _, s := range named {
		r.removed[s.ID] = true
		r.vacate(s, "was removed by the host")
	}
	return Reply{}
}

// Forget deletes the seats and wins of some players, who have been deleted, from the rooms on every
// node. A room in which one had a seat loses its events too.
func (h *Hub) Forget(playerIDs []string) {
	h.LocalForget(playerIDs)
	if h.others != nil {
		h.others.Forget(playerIDs)
	}
}

// LocalForget is like [Hub.Forget], but only for this node's rooms.
func (h *Hub) LocalForget(playerIDs []string) {
	forgotten := make(map[string]bool, len(playerIDs))
	for _, id := range playerIDs {
		forgotten[id] = true
	}
	for _, r := range h.all() {
		r.forget(forgotten)
	}
}

func (r *room) forget(forgotten map[string]bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range slices.Clone(r.seats) {
		if !forgotten[s.ID] {
			continue
		}
		s.Name, r.events = "A player", nil // any event may name them
		if !s.left {
			r.vacate(s, "left")
		}
		r.deleteSeats(func(each *seat) bool { return each == s })
		if r.phase == Finished {
			r.result.Text = "The " + r.course.Noun() + " is over." // the old sentence may have named them
		}
		r.changed = true
	}
	maps.DeleteFunc(r.wins, func(key memberKey, _ int) bool { return forgotten[key.id] })
	maps.DeleteFunc(r.removed, func(id string, _ bool) bool { return forgotten[id] })
}
