package room

import (
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/text/safe"
)

const (
	errHeldLevel  = safe.Error("That room is playing a level that has not been assigned to you.")
	errUnapproved = safe.Error("That room is playing a published level that a teacher has not approved.")
)

// heldLevelLabel replaces the name of a held or unapproved level, wherever it could reach someone who
// may not see that level.
const heldLevelLabel = "a held level"

// Secrecy says how far a course's level is kept secret.
type Secrecy struct {
	// OpenTo is the ID of a class that may see the level even if it is held and not assigned
	// to them. A teacher who chooses a level for a class's room shows it to that class.
	OpenTo string
	// Sealed is true from when a level gets an opaque name until the end of its first round.
	Sealed bool
	// Random is the name that asked for a random level, such as maze:random, or else is empty.
	// Once a round is over its level is no secret, so a rematch asks for that name again.
	Random string
	// Author is the ID of the player who published the level, or else is empty. While Unapproved
	// is true, only they and teachers may see it, whatever OpenTo says.
	Author     string `json:",omitzero"`
	Unapproved bool   `json:",omitzero"`
}

// hides reports whether a level is one that some people may not see.
func (s Secrecy) hides(levelName string) bool { return s.Unapproved || access.IsHeld(levelName) }

// refusal returns what is said to someone who may not see the level.
func (s Secrecy) refusal() safe.Error {
	if s.Unapproved {
		return errUnapproved
	}
	return errHeldLevel
}

// maySee reports whether a member may see a level, and so be in a room that plays it.
func (m Member) maySee(levelName string, secrecy Secrecy) bool {
	if secrecy.Unapproved {
		return access.MaySeeUnapproved(secrecy.Author, m.ID, m.Teacher)
	}
	return access.MaySeeLevel(levelName, m.Teacher, func() []string { return m.HeldLevels }) || slices.Contains(m.Classes, secrecy.OpenTo)
}

// publicName returns the name of a level as anyone may hear it.
func publicName(course Course) string {
	if course.hides(course.Name) {
		return heldLevelLabel
	}
	return course.Name
}

// IsSealed reports whether a room on any node has a sealed level whose name ends with a token.
func (h *Hub) IsSealed(token string) bool {
	return h.LocalIsSealed(token) || (h.others != nil && (h.others.IsSealed(token) || h.isSealedWhileSaved(token)))
}

// isSealedWhileSaved is like [Hub.IsSealed], for the rooms whose node has stopped.
func (h *Hub) isSealedWhileSaved(token string) bool {
	codes, err := h.saver.folder.Codes()
	served := map[int]bool{}
	return err != nil || slices.ContainsFunc(codes, func(code string) bool {
		slot := SlotOf(code)
		if _, known := served[slot]; !known {
			served[slot] = h.others.IsServed(slot)
		}
		if served[slot] {
			return false
		}
		saved, err := h.saver.read(code)
		return err == nil && saved.Secrecy.seals(saved.LevelName, token)
	})
}

func (s Secrecy) seals(levelName, token string) bool {
	return s.Sealed && strings.HasSuffix(levelName, ":"+token)
}

// LocalIsSealed is like [Hub.IsSealed], but looks only at this node's rooms.
func (h *Hub) LocalIsSealed(token string) bool {
	return slices.ContainsFunc(h.all(), func(r *room) bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.course.seals(r.course.Name, token)
	})
}
