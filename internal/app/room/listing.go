package room

import (
	"cmp"
	"slices"
)

// A Listing is one row in the list of rooms.
type Listing struct {
	Code    string `json:"code"`
	Level   string `json:"level"`
	Players int    `json:"players"`
	State   Phase  `json:"state"`
	Host    string `json:"host"`
	// Bots is how many of the players are bots.
	Bots int `json:"bots,omitzero"`
	// Together is true if the room's players are one team.
	Together bool `json:"together,omitzero"`
	// HostClasses holds the IDs of the host's classes.
	HostClasses []string `json:",omitzero"`
	// Class is as in [Settings].
	Class string `json:",omitzero"`
}

// Game returns the level's name, marked if it is played together.
func (l Listing) Game() string {
	if l.Together {
		return l.Level + " (team)"
	}
	return l.Level
}

// List returns the rooms on all nodes that are listed, and whose levels the viewer may
// see. A teacher also gets every room that they oversee. Those that are waiting to start come first.
func (h *Hub) List(viewer Member) []Listing {
	list := h.LocalList(viewer)
	if h.others != nil {
		list = append(list, h.others.List(viewer)...)
	}
	slices.SortFunc(list, func(a, b Listing) int { return cmp.Or(cmp.Compare(b.State, a.State), cmp.Compare(a.Code, b.Code)) })
	return list
}

// LocalList is like [Hub.List], but looks only at this node's rooms.
func (h *Hub) LocalList(viewer Member) []Listing {
	var list []Listing
	for _, r := range h.all() {
		if s := r.Snapshot(false); s.isListedFor(viewer) {
			players, bots := s.seatedPlayers()
			list = append(list, Listing{
				Code: s.Code, Level: s.Level, Players: players, Bots: bots, State: s.Phase, Host: s.HostName,
				Together: s.Settings.Together, HostClasses: s.HostClasses, Class: s.Settings.Class,
			})
		}
	}
	return list
}

func (s *Snapshot) isListedFor(viewer Member) bool {
	listed := s.IsOverseenBy(viewer) || (!s.Settings.Unlisted && !s.Settings.Locked)
	return listed && !s.Closed && s.HostName != "" && viewer.maySeeIn(s.charge(), s.Level, s.Secrecy)
}

// CountListed returns the number of rooms on all nodes that are listed for anyone.
func (h *Hub) CountListed() int {
	if h.others == nil {
		return h.LocalCountListed()
	}
	return h.LocalCountListed() + h.others.CountListed()
}

// LocalCountListed is like [Hub.CountListed], but counts only this node's rooms.
func (h *Hub) LocalCountListed() int { return int(h.listed.Load()) }

// recountListed follows one room from a snapshot, which is nil for a new room, to its next.
func (h *Hub) recountListed(previous, next *Snapshot) {
	switch was, is := previous != nil && previous.isListedFor(Member{}), next.isListedFor(Member{}); {
	case is && !was:
		h.listed.Add(1)
	case was && !is:
		h.listed.Add(-1)
	}
}

// An Offer is a room that is waiting for one person in particular.
type Offer struct {
	Code   string
	Reason OfferReason
	// Underway is true while a round is on, and Chase if the room's course is the chase.
	Underway, Chase bool
	Together        bool `json:",omitzero"`
}

// An OfferReason says why a room is offered.
type OfferReason int

// The reasons, with the most pressing first.
const (
	// KeptSeat is for a person who has a seat in the room, and OwnRoom for the teacher who
	// opened it. Both come back with [Hub.Rejoin].
	KeptSeat OfferReason = iota + 1
	OwnRoom
	// ClassRoom is for a student of the room's class, who may join it.
	ClassRoom
)

// Offers returns the rooms on all nodes that are waiting for a member, with the most pressing first.
func (h *Hub) Offers(m Member) []Offer {
	offers := h.LocalOffers(m)
	if h.others != nil {
		offers = append(offers, h.others.Offers(m)...)
	}
	slices.SortFunc(offers, func(a, b Offer) int { return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Code, b.Code)) })
	return offers
}

// LocalOffers is like [Hub.Offers], but looks only at this node's rooms.
func (h *Hub) LocalOffers(m Member) []Offer {
	var offers []Offer
	for _, r := range h.all() {
		if offer := r.offerTo(m); offer.Reason != 0 {
			offers = append(offers, offer)
		}
	}
	return offers
}

func (r *room) offerTo(m Member) Offer {
	r.mu.Lock()
	defer r.mu.Unlock()
	offer := Offer{Code: r.code, Underway: r.phase.Underway(), Chase: r.course.IsChase(), Together: r.course.Together}
	switch s := r.seatOf(m.ID); {
	case m.ID == r.owner && m.oversees(r.charge()):
		offer.Reason = OwnRoom
	case r.settings.Meeting == Lobby:
	case s != nil && (!s.Watcher || !s.connected()):
		offer.Reason = KeptSeat
	case slices.Contains(m.Classes, r.settings.Class) && !r.settings.Locked && !r.isMeeting() && r.refusalOf(m) == "":
		offer.Reason = ClassRoom
	}
	return offer
}
