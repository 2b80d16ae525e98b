package access

import (
	"slices"

	"warren/internal/text/safe"
)

// The refusals for a teacher who reaches only their own and shared classes.
const (
	ErrNotAdministrator = safe.Error("That applies to the whole server, so it is for administrators only.")
	ErrNotYourClass     = safe.Error("That class is not one of yours. Its owner can share it with you.")
	ErrNotOwner         = safe.Error("Only the class's owner or an administrator can do that.")
	ErrNotYourStudent   = safe.Error("That player is in none of your classes.")
	ErrFormerStudent    = safe.Error("That player has left your classes, or their class is archived. Ask their teacher or an administrator.")
)

// A Reach holds the classes that a teacher owns or shares, archived ones included.
type Reach interface {
	Classes() []Class
	// HasStudent reports whether a player is or was in any of the classes.
	HasStudent(playerID string) bool
	// HasPresentStudent reports whether a player is now in any of the classes that is not archived.
	HasPresentStudent(playerID string) bool
}

// IsAdministrator reports whether the actor is a teacher who reaches the whole server.
func (a Actor) IsAdministrator() bool { return a.IsTeacher() && !a.OwnClassesOnly }

// MayAdminister returns an error unless the actor is an administrator.
func (a Actor) MayAdminister() error { return a.teacherWho(a.IsAdministrator(), ErrNotAdministrator) }

// OwnClasses returns the classes of a teacher who reaches only their own and shared ones. It
// returns none for anyone else, an administrator included.
func (a Actor) OwnClasses() []Class {
	if a.Reach == nil {
		return nil
	}
	return a.Reach.Classes()
}

// OwnClassIDs returns the IDs of [Actor.OwnClasses].
func (a Actor) OwnClassIDs() []string { return idsOf(a.OwnClasses()) }

// ReachesClass reports whether the actor is an administrator, or a teacher of any of the classes.
func (a Actor) ReachesClass(classIDs ...string) bool {
	return a.IsAdministrator() || slices.ContainsFunc(a.OwnClasses(), func(c Class) bool { return slices.Contains(classIDs, c.ID) })
}

// MayTeachClass returns an error unless the actor reaches a class.
func (a Actor) MayTeachClass(classID string) error {
	return a.teacherWho(a.ReachesClass(classID), ErrNotYourClass)
}

// MayTeachClassOrAll is like MayTeachClass, but any teacher may give an empty ID, which stands for
// all that they reach.
func (a Actor) MayTeachClassOrAll(classID string) error {
	return a.teacherWho(classID == "" || a.ReachesClass(classID), ErrNotYourClass)
}

// MayOwnClass returns an error unless the actor is an administrator, or the owner of a class.
func (a Actor) MayOwnClass(classID, ownerID string) error {
	if err := a.MayTeachClass(classID); err != nil {
		return err
	}
	return a.teacherWho(a.IsAdministrator() || a.ID == ownerID, ErrNotOwner)
}

// ReachesPlayer reports whether the actor is an administrator, or a teacher of a class that any of
// the players is or was in.
func (a Actor) ReachesPlayer(playerIDs ...string) bool {
	return a.IsAdministrator() || (a.Reach != nil && slices.ContainsFunc(playerIDs, a.Reach.HasStudent))
}

// MayTeachPlayer returns an error unless the actor reaches a player.
func (a Actor) MayTeachPlayer(playerID string) error {
	return a.teacherWho(a.ReachesPlayer(playerID), ErrNotYourStudent)
}

// MayModerate returns an error unless the actor may mute, kick, ban, rename, reset or observe a player.
// A teacher who is not an administrator may do so only while they teach the player.
func (a Actor) MayModerate(playerID string) error {
	if err := a.MayTeachPlayer(playerID); err != nil {
		return err
	}
	return a.teacherWho(a.IsAdministrator() || a.Reach.HasPresentStudent(playerID), ErrFormerStudent)
}

// teacherWho returns an error unless the actor is a teacher, and then refusal unless they qualify.
func (a Actor) teacherWho(qualifies bool, refusal error) error {
	if err := a.MayTeach(); err != nil || qualifies {
		return err
	}
	return refusal
}
