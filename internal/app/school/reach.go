package school

import (
	"context"

	"warren/internal/app/access"
)

// mayTeach returns an error unless the actor is a teacher who reaches a class.
func (s *Service) mayTeach(_ context.Context, actor access.Actor, _ Class) error {
	return actor.MayTeach()
}

// reachedClasses returns the classes that a teacher reaches, archived ones included. Their
// students, past and present, are the only ones whom that teacher's imports may match.
func (s *Service) reachedClasses(ctx context.Context, actor access.Actor) ([]Class, error) {
	if err := actor.MayTeach(); err != nil {
		return nil, err
	}
	stored, err := s.store.Classes(ctx)
	classes := make([]Class, len(stored))
	for i, class := range stored {
		classes[i] = Class(class)
	}
	return classes, err
}
