package teacher

import (
	"slices"
	"time"

	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

func (d *Desk) unassign(s *session.Session, args []string) error {
	if len(args) < 2 {
		return session.ErrUsage
	}
	class, a, err := d.assignment(s.Context(), args[0], args[1:])
	if err != nil {
		return err
	}
	if err := d.Store.Unassign(s.Context(), a); err != nil {
		return err
	}
	s.Print(styled.Textf(styled.Good, "%s is no longer assigned to %s.", a.Name, class.Name))
	return nil
}

func (d *Desk) extend(s *session.Session, args []string) error {
	if args = joinTimes(args); len(args) < 4 {
		return session.ErrUsage
	}
	ctx, last := s.Context(), len(args)-1
	due, err := school.ParseDue(args[last], time.Local)
	if err != nil {
		return err
	}
	class, a, err := d.assignment(ctx, args[0], args[1:last-1])
	if err != nil {
		return err
	}
	who, err := d.player(ctx, args[last-1])
	if err != nil {
		return err
	}
	students, err := d.Store.Students(ctx, class.ID)
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(students, func(student store.Student) bool { return student.PlayerID == who.ID }):
		return safe.Errorf("%s is not in %s.", who.Name, class.Name)
	case a.Due.IsZero():
		return safe.Errorf("%s has no due date, so there is nothing to extend.", a.Name)
	case due.Before(a.Due):
		return safe.Errorf("That is before the date for the whole class, %s.", school.When(a.Due))
	}
	if err := d.Store.Extend(ctx, a, who.ID, due); err != nil {
		return err
	}
	s.Print(styled.Textf(styled.Good, "%s has until %s for %s.", who.Name, school.When(due), a.Name))
	return nil
}
