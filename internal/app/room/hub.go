package room

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"warren/internal/text/safe"
)

// ErrNoRoom is returned for a code that opens nothing.
const ErrNoRoom = safe.Error("There is no room with that code. Type rooms to see the open ones.")

// A Hub holds a server's rooms.
type Hub struct {
	maxMoves int
	slot     int
	others   Others // nil on a server of one node

	// mu guards rooms. A room may take it while holding its own lock, so no
	// room's lock is taken under it.
	mu    sync.Mutex
	rooms map[string]*room
}

// NewHub returns a hub whose racers may each make so many moves, or with 0, any.
func NewHub(maxMoves int) *Hub {
	return &Hub{maxMoves: maxMoves, rooms: map[string]*room{}}
}

// Open makes a room and seats its host. Here and below, wake is called when
// the seat has a new snapshot, and must not block.
func (h *Hub) Open(host Member, course Course, settings Settings, wake func()) (*Seat, error) {
	code := h.reserveCode()
	for ; code == ""; code = h.reserveCode() {
		if !slices.ContainsFunc(h.all(), (*room).closeIfDeserted) {
			return nil, safe.Error("The server has all the rooms that it can hold. Join one, or try again later.")
		}
	}
	r := newRoom(code, course, settings, h.maxMoves, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.rooms, code)
	})
	seat, err := take(r, Command{Verb: join, Member: host}, wake)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rooms[code] = r
	return seat, err
}

// reserveCode gives no code when the hub is full.
func (h *Hub) reserveCode() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	for len(h.rooms) < h.maxRooms() {
		code := newCode()
		if _, taken := h.rooms[code]; !taken && h.owns(code) {
			h.rooms[code] = nil // until its host is seated
			return code
		}
	}
	return ""
}

func (h *Hub) all() []*room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(h.rooms)), func(r *room) bool { return r == nil })
}

// Local finds a room on this node, by its code in capitals.
func (h *Hub) Local(code string) (Link, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r := h.rooms[code]; r != nil {
		return r, nil
	}
	return nil, ErrNoRoom
}

// Join seats a member, or gives them back the seat that they had.
func (h *Hub) Join(code string, m Member, wake func()) (*Seat, error) {
	r, err := h.find(code)
	if err != nil {
		return nil, err
	}
	return take(r, Command{Verb: join, Member: m}, wake)
}

// Rejoin takes what [Seat.RejoinCode] gave. A named player may give the room's
// code alone.
func (h *Hub) Rejoin(rejoinCode string, m Member, wake func()) (*Seat, error) {
	code, secret, _ := strings.Cut(rejoinCode, "-")
	r, err := h.find(code)
	if err != nil {
		return nil, err
	}
	return take(r, Command{Verb: rejoin, Member: m, Text: secret}, wake)
}

// LocalList gives this node's rooms that are open to all.
func (h *Hub) LocalList() []Listing {
	var list []Listing
	for _, r := range h.all() {
		if s := r.Snapshot(false); !s.Settings.Unlisted && !s.Settings.Locked && s.HostName != "" {
			list = append(list, Listing{Code: s.Code, Level: s.Level, Players: len(s.Seats) - s.Watchers, State: s.Phase, Host: s.HostName})
		}
	}
	return list
}

// Count is the number of this node's rooms, listed or not.
func (h *Hub) Count() int { return len(h.all()) }

// LocalKept is Kept, for this node's rooms.
func (h *Hub) LocalKept(playerID string) string {
	for _, r := range h.all() {
		r.mu.Lock()
		s := r.byMember[memberKey{id: playerID}]
		kept := s != nil && !s.left
		r.mu.Unlock()
		if kept {
			return r.code
		}
	}
	return ""
}

// Close closes every room.
func (h *Hub) Close() {
	for _, r := range h.all() {
		r.mu.Lock()
		r.close()
		r.mu.Unlock()
	}
}

// closeIfDeserted makes way for a new room where nobody is connected to this one.
func (r *room) closeIfDeserted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.ContainsFunc(r.seats, (*seat).connected) {
		return false
	}
	r.close()
	return true
}
