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

// A Student is a player in a class. Only teachers see the real name and the
// student ID, which come from a roster and are empty for anyone added another way.
type Student struct {
	PlayerID, Player    string
	RealName, StudentID string
	Email               string
	roster.Platform
}

// Students lists a class, sorted by real name and then by player name.
func (s *Service) Students(ctx context.Context, actor access.Actor, class Class) ([]Student, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return nil, err
	}
	stored, err := s.store.Students(ctx, class.ID)
	students := make([]Student, len(stored))
	for i, each := range stored {
		students[i] = Student{PlayerID: each.PlayerID, Player: each.Player, RealName: each.RealName, StudentID: each.StudentID}
	}
	return students, err
}

// AddStudent puts the player who has a name into a class.
func (s *Service) AddStudent(ctx context.Context, actor access.Actor, class Class, name string) (access.Identity, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return access.Identity{}, err
	}
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return who, err
	}
	if _, err := s.store.AddStudent(ctx, class.ID, who.ID); err != nil {
		return who, err
	}
	s.presence.Send(ctx, presence.Order{Kind: presence.Reload, PlayerIDs: []string{who.ID}})
	return who, nil
}

// DropStudent takes the player who has a name out of a class. They remain a player.
func (s *Service) DropStudent(ctx context.Context, actor access.Actor, class Class, name string) (access.Identity, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return access.Identity{}, err
	}
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return who, err
	}
	if err := s.store.DropStudent(ctx, class.ID, who.ID); errors.Is(err, store.ErrNotFound) {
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
