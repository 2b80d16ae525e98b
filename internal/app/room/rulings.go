package room

import (
	"maps"
	"path"
	"slices"

	"warren/internal/play/catalog"
	"warren/internal/store"
)

// A Ruling is something that a teacher has done to a named player, or that has happened to a level of
// theirs. It must reach their seats even while they are away, when no connection can tell the room.
type Ruling struct {
	PlayerID string
	Kind     RulingKind
	// Name is the new name that goes with Renamed.
	Name string `json:",omitzero"`
	// LevelKey is the last part of a published level's name, in small letters.
	LevelKey string `json:",omitzero"`
	// Hash is the version of the level that goes with LevelApproved.
	Hash string `json:",omitzero"`
}

// A RulingKind says what has been done.
type RulingKind string

// The kinds of ruling.
const (
	Renamed RulingKind = "renamed"
	// Banned gives up the player's seats, so that no round waits for them.
	Banned RulingKind = "banned"
	// Forgotten deletes the player's seats and wins, and closes the rooms that have their levels. It also deletes
	// the events of every room, because a room has no record of who has left it.
	Forgotten RulingKind = "forgotten"
	// LevelApproved lets anyone into the rooms that have one version of a published level.
	LevelApproved RulingKind = "level approved"
	// LevelWithdrawn closes the rooms that have any version of a level that is rejected or deleted.
	LevelWithdrawn RulingKind = "level withdrawn"
)

// Apply carries out a ruling in the rooms of every node.
func (h *Hub) Apply(ruling Ruling) {
	h.LocalApply(ruling)
	if h.others != nil {
		h.others.Apply(ruling)
	}
}

// LocalApply is like [Hub.Apply], but only for this node's rooms.
func (h *Hub) LocalApply(ruling Ruling) {
	for _, r := range h.all() {
		r.applyRuling(ruling)
	}
}

func (r *room) applyRuling(ruling Ruling) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ruling.Kind == Forgotten { // first, so that what follows from it is still announced
		r.events, r.changed = nil, true
	}
	if r.course.Author == ruling.PlayerID {
		r.applyToLevel(ruling)
	}
	for _, s := range slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.ID != ruling.PlayerID }) {
		switch {
		case ruling.Kind == Renamed:
			r.rename(s, ruling.Name)
		case ruling.Kind == Forgotten:
			r.forget(s)
		case ruling.Kind == Banned && !s.left:
			r.vacate(s, "left")
		}
	}
	if ruling.Kind == Forgotten {
		maps.DeleteFunc(r.wins, func(key memberKey, _ int) bool { return key.id == ruling.PlayerID })
		delete(r.removed, ruling.PlayerID)
		delete(r.removed, botID(ruling.PlayerID))
		if m, isTeam := r.mode.(*teamMode); isTeam {
			m.removed = slices.DeleteFunc(m.removed, func(p store.TeamPlayer) bool { return p.ID == ruling.PlayerID })
		}
	}
}

// applyToLevel carries out a ruling about the author of the room's level.
func (r *room) applyToLevel(ruling Ruling) {
	switch isNamed := catalog.NameKey(path.Base(r.course.Name)) == ruling.LevelKey; {
	case ruling.Kind == LevelApproved && isNamed && r.course.Hash == ruling.Hash:
		r.course.Unapproved, r.changed = false, true
	case ruling.Kind == Forgotten, ruling.Kind == LevelWithdrawn && isNamed:
		r.course.Unapproved = true // for anyone who still follows the room
		r.close()
	}
}

func (r *room) forget(s *seat) {
	s.Name = "A player"
	if !s.left {
		r.vacate(s, "left")
	}
	r.deleteSeats(func(each *seat) bool { return each == s })
	if r.phase == Finished {
		r.result.Text = "The " + r.course.Noun() + " is over." // the old sentence may have named them
	}
}
