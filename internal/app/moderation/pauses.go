package moderation

import (
	"context"
	"slices"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// Pauses lists pauses by whom they are for. The zero value lists none.
type Pauses struct {
	// Server is true if the whole server is paused.
	Server bool
	// Classes holds the names of the paused classes, sorted.
	Classes []string
	// AnotherClass is true if a class that the teacher does not reach is paused. Classes leaves it out.
	AnotherClass bool
}

// NamePauses returns the pauses that the named switches stand for. It leaves out the pause
// of any class that is not in classes.
func NamePauses(switches []string, classes []access.Class) Pauses {
	pauses := Pauses{Server: slices.Contains(switches, presence.Paused)}
	for _, class := range classes {
		if slices.Contains(switches, presence.Paused+class.ID) {
			pauses.Classes = append(pauses.Classes, class.Name)
		}
	}
	slices.Sort(pauses.Classes)
	pauses.Classes = slices.Compact(pauses.Classes)
	return pauses
}

// namePausesFor is like [NamePauses], but names only the classes that a teacher reaches.
func namePausesFor(actor access.Actor, switches []string, classes []access.Class) Pauses {
	reached := slices.DeleteFunc(slices.Clone(classes), func(c access.Class) bool { return !actor.ReachesClass(c.ID) })
	pauses := NamePauses(switches, reached)
	pauses.AnotherClass = len(NamePauses(switches, classes).Classes) > len(pauses.Classes)
	return pauses
}

// Any reports whether there is at least one pause.
func (p Pauses) Any() bool { return p.Server || len(p.Classes) > 0 || p.AnotherClass }

// String formats the pauses for a sentence, as in "the whole server and class 7b".
func (p Pauses) String() string {
	var parts []string
	if p.Server {
		parts = append(parts, "the whole server")
	}
	for _, name := range p.Classes {
		parts = append(parts, "class "+name)
	}
	if p.AnotherClass {
		parts = append(parts, "another class")
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// Pauses returns the pauses of the whole server and of the actor's classes. If the database cannot be read, it returns
// only the pause of the whole server.
func (s *Service) Pauses(ctx context.Context, actor access.Actor) (Pauses, error) {
	if err := actor.MayTeach(); err != nil {
		return Pauses{}, err
	}
	if actor.OwnClassesOnly {
		return NamePauses(s.presence.Pauses(), actor.OwnClasses()), nil
	}
	return NamePauses(s.presence.Pauses(), s.classesForNaming(ctx)), nil
}

// classesForNaming returns the classes to pass to [NamePauses]. It reads the database only if
// a class is paused. It returns none if that fails, because a teacher must be able to see who
// is connected while the database is down.
func (s *Service) classesForNaming(ctx context.Context) []access.Class {
	if !s.anyClassPaused() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, namingTimeout)
	defer cancel()
	stored, _ := s.store.Classes(ctx)
	return namesOf(stored)
}

// namingTimeout is how long a listing waits for the names of the paused classes.
const namingTimeout = time.Second

func (s *Service) anyClassPaused() bool {
	return slices.ContainsFunc(s.presence.Pauses(), func(name string) bool { return name != presence.Paused })
}

// errPausesUnknown is returned after a class's pause has ended, so it must not read as a failure.
const errPausesUnknown = safe.Error("That pause is over, but the server cannot check whether another class's pause holds some of its students.")

// pausesHolding returns the pauses that hold the students of any of some classes, connected or not.
func (s *Service) pausesHolding(ctx context.Context, actor access.Actor, classIDs []string) (Pauses, error) {
	var others []access.Class
	if s.anyClassPaused() {
		for _, id := range classIDs {
			stored, err := s.store.ClassesSharingStudents(ctx, id)
			if err != nil {
				return Pauses{}, errPausesUnknown
			}
			others = append(others, namesOf(stored)...)
		}
	}
	return namePausesFor(actor, s.presence.Pauses(), others), nil
}

// namesOf returns stored classes with only their IDs and names.
func namesOf(stored []store.Class) (classes []access.Class) {
	for _, class := range stored {
		classes = append(classes, access.Class{ID: class.ID, Name: class.Name})
	}
	return classes
}
