package school

import (
	"context"
	"errors"
	"time"

	"warren/internal/app/access"
)

// Copied is the result of [Service.CopyClass].
type Copied struct {
	Class       Class
	Assignments []Assignment
	// Undated counts the assignments that lost their due dates, because those had passed.
	Undated int
	// OpenHeld names the assignments whose held levels a student will see as soon as they join.
	OpenHeld []string
}

// CopyClass makes a class that has another's assignments, and none of its students or marks.
// Dates in the future are kept. A past due date is dropped, so that no work starts out late, and
// an assignment that has opened opens afresh. Generated levels get new seeds and task names.
func (s *Service) CopyClass(ctx context.Context, actor access.Actor, class Class, name string) (Copied, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return Copied{}, err
	}
	list, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return Copied{}, err
	}
	var copied Copied
	if copied.Class, err = s.NewClass(ctx, actor, name); err != nil {
		return Copied{}, err
	}
	now := storedNow()
	for i := range list {
		a := &list[i]
		a.ClassID = copied.Class.ID
		a.Name = playName(*a)
		if isLate(now, a.Due) {
			a.Due = time.Time{}
			copied.Undated++
		}
		if a.Task != "" && isOpen(*a) {
			a.Opens = now
		}
		copied.Assignments = append(copied.Assignments, assignmentOf(*a))
		if access.IsHeld(a.Name) && isOpen(*a) {
			copied.OpenHeld = append(copied.OpenHeld, assignmentOf(*a).Title())
		}
	}
	if err := s.store.Assign(ctx, list...); err != nil {
		return Copied{}, errors.Join(err, s.store.DeleteClass(ctx, copied.Class.ID))
	}
	return copied, nil
}
