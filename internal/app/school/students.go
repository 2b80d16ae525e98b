package school

import (
	"context"
	"errors"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// A Student is a player in a class. Only teachers see anything but the player's name. The
// rest comes from a roster or a teacher, and is the same in every class, apart from the section.
type Student struct {
	PlayerID, Player    string
	RealName, StudentID string
	Email               string
	roster.Platform
}

func studentOf(s store.Student) Student {
	return Student{
		PlayerID: s.PlayerID, Player: s.Player, RealName: s.RealName, StudentID: s.StudentID, Email: s.Email,
		Platform: roster.Platform{PlatformID: s.PlatformID, SISUserID: s.SISUserID, SISLoginID: s.SISLoginID, Section: s.Section},
	}
}

// Students lists a class, sorted by real name and then by player name.
func (s *Service) Students(ctx context.Context, actor access.Actor, class Class) ([]Student, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return nil, err
	}
	stored, err := s.store.Students(ctx, class.ID)
	students := make([]Student, len(stored))
	for i, each := range stored {
		students[i] = studentOf(each)
	}
	return students, err
}

// AddStudent puts the player who has a name into a class.
func (s *Service) AddStudent(ctx context.Context, actor access.Actor, class Class, name string) (access.Identity, error) {
	return s.changeMembership(ctx, actor, class, name, func(playerID string) error {
		_, err := s.store.AddStudent(ctx, class.ID, playerID)
		return err
	})
}

// DropStudent takes the player who has a name out of a class. They keep their record and their work.
func (s *Service) DropStudent(ctx context.Context, actor access.Actor, class Class, name string) (access.Identity, error) {
	return s.changeMembership(ctx, actor, class, name, func(playerID string) error { return s.store.DropStudent(ctx, class.ID, playerID) })
}

// Moved is the result of [Service.MoveStudent].
type Moved struct {
	Student  access.Identity
	From, To Class
	// ProgramsLeft names the assignments for which the student's hand-ins stay with the class that they left.
	ProgramsLeft []string
}

// MoveStudent drops the player who has a name from one class, and adds them to another.
func (s *Service) MoveStudent(ctx context.Context, actor access.Actor, from, to Class, name string) (Moved, error) {
	if err := s.mayTeach(ctx, actor, to); err != nil {
		return Moved{}, err
	}
	if from.ID == to.ID {
		return Moved{}, safe.Errorf("Both classes are %s. Name the class to leave, and then the class to join.", to.Name)
	}
	who, err := s.changeMembership(ctx, actor, from, name, func(playerID string) error { return s.store.MoveStudent(ctx, from.ID, to.ID, playerID) })
	if err != nil {
		return Moved{}, err
	}
	moved := Moved{Student: who, From: from, To: to}
	assigned, err := s.store.Assignments(ctx, from.ID)
	for _, a := range assigned {
		if version, err := s.countingVersionOf(ctx, a, who.ID); err != nil {
			return Moved{}, err
		} else if version > 0 {
			moved.ProgramsLeft = append(moved.ProgramsLeft, a.Task)
		}
	}
	return moved, err
}

// changeMembership makes a change to a player's place in a class, and notifies their connections.
// The change returns [store.ErrNotFound] if it needs a member of the class, and they are not one.
func (s *Service) changeMembership(ctx context.Context, actor access.Actor, class Class, name string, change func(playerID string) error) (access.Identity, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return access.Identity{}, err
	}
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return who, err
	}
	if err := change(who.ID); errors.Is(err, store.ErrNotFound) {
		return who, notInClass(who, class)
	} else if err != nil {
		return who, err
	}
	s.presence.Send(ctx, presence.Order{Kind: presence.Reload, PlayerIDs: []string{who.ID}})
	return who, nil
}

func notInClass(who access.Identity, class Class) error {
	return safe.Errorf("%s is not in %s.", who.Name, class.Name)
}
