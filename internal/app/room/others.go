package room

import (
	"cmp"
	"slices"
	"strings"
)

// Others are the hubs of a server's other nodes. Those that do not answer are left out.
type Others interface {
	// Find takes a code in capitals. Its error is for the player.
	Find(code string) (Link, error)
	List() []Listing
	Kept(playerID string) string
}

// Share makes the hub one of several, with a slot's codes. It comes before any other use.
func (h *Hub) Share(slot int, others Others) {
	h.slot, h.others = slot, others
}

func (h *Hub) maxRooms() int {
	if h.others != nil {
		return MaxRoomsInSlot
	}
	return MaxRooms
}

func (h *Hub) owns(code string) bool { return h.others == nil || SlotOf(code) == h.slot }

func (h *Hub) find(code string) (Link, error) {
	if code = strings.ToUpper(code); len(code) != codeLength || h.owns(code) {
		return h.Local(code)
	}
	return h.others.Find(code)
}

// List gives the rooms that are open to all, those yet to start first.
func (h *Hub) List() []Listing {
	list := h.LocalList()
	if h.others != nil {
		list = append(list, h.others.List()...)
	}
	slices.SortFunc(list, func(a, b Listing) int { return cmp.Or(cmp.Compare(b.State, a.State), cmp.Compare(a.Code, b.Code)) })
	return list
}

// Kept gives the code of a room that is keeping a seat for a player, if any is.
func (h *Hub) Kept(playerID string) string {
	if code := h.LocalKept(playerID); code != "" || h.others == nil {
		return code
	}
	return h.others.Kept(playerID)
}
