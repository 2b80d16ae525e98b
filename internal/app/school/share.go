package school

import (
	"context"
	"errors"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/teachers"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// Share lets another teacher teach a class, for its owner or an administrator. It returns that teacher.
func (s *Service) Share(ctx context.Context, actor access.Actor, class Class, teacherName string) (teachers.Teacher, error) {
	teacher, err := s.findToShare(ctx, actor, class, teacherName)
	if err != nil {
		return teacher, err
	}
	return teacher, s.store.ShareClass(ctx, class.ID, teacher.ActorID())
}

// Unshare undoes [Service.Share].
func (s *Service) Unshare(ctx context.Context, actor access.Actor, class Class, teacherName string) (teachers.Teacher, error) {
	teacher, err := s.findToShare(ctx, actor, class, teacherName)
	if err != nil {
		return teacher, err
	}
	if err = s.store.UnshareClass(ctx, class.ID, teacher.ActorID()); errors.Is(err, store.ErrNotFound) {
		err = safe.Errorf("%s is not shared with %s.", class.Name, teacher.Name)
	}
	return teacher, err
}

func (s *Service) findToShare(ctx context.Context, actor access.Actor, class Class, name string) (teachers.Teacher, error) {
	if err := actor.MayOwnClass(class.ID, class.OwnerID); err != nil {
		return teachers.Teacher{}, err
	}
	all, err := s.teachers.All(ctx)
	if err != nil {
		return teachers.Teacher{}, err
	}
	teacher, found := teachers.Named(all, name)
	switch {
	case !found:
		var names []string
		for _, each := range all {
			names = append(names, each.Name)
		}
		return teacher, safe.Errorf("No teacher is called %q. The teachers are: %s.", styled.Shorten(name, 40), strings.Join(names, ", "))
	case teacher.ActorID() == class.OwnerID:
		return teacher, safe.Errorf("%s owns %s.", teacher.Name, class.Name)
	}
	return teacher, nil
}

// teachersOf returns the names of a class's owner, and of those with whom it is shared.
func (s *Service) teachersOf(ctx context.Context, class Class) (owner string, sharedWith []string, err error) {
	shares, err := s.store.ClassShares(ctx, class.ID)
	if err != nil {
		return "", nil, err
	}
	all, err := s.teachers.All(ctx)
	for _, teacher := range all {
		if teacher.ActorID() == class.OwnerID {
			owner = teacher.Name
		} else if slices.Contains(shares, teacher.ActorID()) {
			sharedWith = append(sharedWith, teacher.Name)
		}
	}
	return owner, sharedWith, err
}
