package room

// A member who has stepped out is still connected, but has no [Seat]. The methods in this file
// reach the seat that is kept for them. They do nothing if it has gone, or has been taken back.

// UpdateKeptSeat tells a room that the member who had an ID has changed, as when a guest takes a name.
func (h *Hub) UpdateKeptSeat(code, id string, m Member) {
	h.sendToKeptSeat(code, Command{Verb: updateKept, Text: id, Member: m})
}

// LeaveKeptSeat gives up the seat that a room is keeping for the member who has an ID.
func (h *Hub) LeaveKeptSeat(code, id string) {
	h.sendToKeptSeat(code, Command{Verb: leaveKept, Text: id})
}

func (h *Hub) sendToKeptSeat(code string, c Command) {
	if link, err := h.find(code); err == nil { // otherwise the room has closed, or the seat will expire
		link.Do(c)
	}
}

func (r *room) applyToKeptSeat(c Command) Reply {
	switch s := r.seatOf(c.Text); {
	case s == nil || s.held:
		return Reply{Refusal: errNoSeat}
	case c.Verb == leaveKept || (c.Member.ID != s.ID && r.seatOf(c.Member.ID) != nil): // nobody needs two seats
		r.vacate(s, "left")
		return Reply{}
	default:
		return r.update(s, c.Member)
	}
}
