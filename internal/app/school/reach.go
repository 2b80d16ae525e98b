package school

import (
	"context"

	"warren/internal/app/access"
	"warren/internal/store"
)

// mayTeach returns an error unless the actor is a teacher who reaches a class.
func (s *Service) mayTeach(_ context.Context, actor access.Actor, class Class) error {
	if actor.IsTeacher() && class.OwnerID == actor.ID { // they may have made it during this request
		return nil
	}
	return actor.MayTeachClass(class.ID)
}

// reachedClasses returns the classes that a teacher reaches, archived ones included. Their
// students, past and present, are the only ones whom that teacher's imports may match.
func (s *Service) reachedClasses(ctx context.Context, actor access.Actor) ([]Class, error) {
	var stored []store.Class
	err := actor.MayTeach()
	if actor.IsAdministrator() {
		stored, err = s.store.Classes(ctx)
	} else if err == nil {
		stored, err = s.store.ClassesOfTeacher(ctx, actor.ID)
	}
	classes := make([]Class, len(stored))
	for i, class := range stored {
		classes[i] = Class(class)
	}
	return classes, err
}
