// Package access says who is asking a service for something, and what they may do.
//
// Each question about a person's rights has one method here. A service asks it
// before it acts. A front end may ask too, to leave a command out of its help.
package access

import (
	"slices"

	"warren/internal/text/safe"
)

// The refusals that the rights can give.
const (
	ErrNotTeacher  = safe.Error("That command is for teachers only.")
	ErrGuest       = safe.Error("You are a guest. Type name NAME or login NAME PASS first.")
	ErrShutOut     = safe.Error("This server is closed to all but class members. Log in, or take a name and enrol.")
	ErrPaused      = safe.Error("Paused by the teacher. The clock has stopped.")
	ErrChatOff     = safe.Error("Chat is off for your class.")
	ErrGuestSpeaks = safe.Error("To chat here, first type name NAME, or log in.")
	ErrMuted       = safe.Error("A teacher has muted you.")
)

// An Identity tells one player from another.
type Identity struct {
	// A guest has an ID too, which lasts as long as their connection.
	ID, Name string
	// Named is true for a player whose name is stored, and false for a guest or a teacher.
	Named bool
	// PassHash is the hash that a named player's pass had when they logged in. Once the
	// stored hash differs, this login is no longer valid.
	PassHash string
}

// An Actor is the person who makes a request, as they are at that moment. Take a
// new one for each request, since a teacher can change most of it at any time.
//
// The zero Actor is an anonymous visitor, such as someone who opens a replay's link.
type Actor struct {
	Identity
	// Teacher is the actor's name among the teachers. It is empty for anyone who is not a teacher.
	Teacher string
	// OwnClassesOnly is true for a teacher who reaches only their own and shared classes.
	// Any other teacher is an administrator.
	OwnClassesOnly bool
	// Reach is nil unless OwnClassesOnly is true.
	Reach Reach
	// Classes are those in which the actor is a student, apart from any that are archived.
	Classes []Class
	Muted   bool
	// Paused is true while a teacher has paused the server or one of the actor's classes.
	Paused bool
	// ShutOut is true while the server is closed and the actor is in no class.
	ShutOut bool
}

// A Class is one of an actor's classes, with the settings that apply to its students.
type Class struct {
	ID, Name             string
	HideRankings, NoChat bool
}

// IsTeacher reports whether the actor has a teacher's rights.
func (a Actor) IsTeacher() bool { return a.Teacher != "" }

// MayTeach returns an error unless the actor is a teacher.
func (a Actor) MayTeach() error {
	if !a.IsTeacher() {
		return ErrNotTeacher
	}
	return nil
}

// MayEditAccount returns an error unless the actor has a stored name, whose pass
// and keys they can change.
func (a Actor) MayEditAccount() error {
	if !a.Named {
		return ErrGuest
	}
	return nil
}

// MayPlay returns an error if the server is closed to the actor.
func (a Actor) MayPlay() error {
	if a.ShutOut {
		return ErrShutOut
	}
	return nil
}

// MayMove returns an error if the actor may not make a move at this moment.
func (a Actor) MayMove() error {
	if a.Paused {
		return ErrPaused
	}
	return a.MayPlay()
}

// MaySpeak returns an error if the actor may not chat.
func (a Actor) MaySpeak() error {
	switch {
	case !a.HearsChat():
		return ErrChatOff
	case a.Muted:
		return ErrMuted
	}
	return nil
}

// MaySpeakToStrangers is like MaySpeak, for a room that needs no code. A guest may not speak
// there, because they could escape a mute by connecting again.
func (a Actor) MaySpeakToStrangers() error {
	if !a.Named && !a.IsTeacher() {
		return ErrGuestSpeaks
	}
	return a.MaySpeak()
}

// MayPublish returns an error if the actor may not publish a level.
func (a Actor) MayPublish() error {
	switch {
	case a.IsTeacher():
		return safe.Error("Publishing is for named players. A teacher uploads a level with sftp or scp.")
	case !a.Named:
		return ErrGuest
	case a.Muted:
		return ErrMuted
	}
	return a.MayPlay()
}

// MayHandIn returns an error if the actor may not hand in a program. Neither a mute nor a pause
// stops them, since only teachers read it, and its due date does not wait.
func (a Actor) MayHandIn() error {
	switch {
	case a.IsTeacher():
		return safe.Error("Students hand in programs. To see theirs, type grading list CLASS TASK.")
	case !a.Named:
		return ErrGuest
	}
	return a.MayPlay()
}

// HearsChat reports whether the actor is shown what others say. It is false if
// any of their classes has chat turned off.
func (a Actor) HearsChat() bool {
	return !slices.ContainsFunc(a.Classes, func(c Class) bool { return c.NoChat })
}

// HidesRankings reports whether any of the actor's classes hides rankings.
func (a Actor) HidesRankings() bool {
	return slices.ContainsFunc(a.Classes, func(c Class) bool { return c.HideRankings })
}

// ClassIDs returns the IDs of the actor's classes.
func (a Actor) ClassIDs() []string { return idsOf(a.Classes) }

func idsOf(classes []Class) (ids []string) {
	for _, class := range classes {
		ids = append(ids, class.ID)
	}
	return ids
}
