package teach

import (
	"slices"
	"time"

	"warren/internal/classroom"
	"warren/internal/line"
	"warren/internal/store"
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
	s.Print(line.Textf(line.Good, "%s is no longer assigned to %s.", a.Name, class.Name))
	return nil
}

func (d *Desk) extend(s *session.Session, args []string) error {
	if args = joinTimes(args); len(args) < 4 {
		return session.ErrUsage
	}
	ctx, last := s.Context(), len(args)-1
	due, err := classroom.ParseDue(args[last], time.Local)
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
		return session.Refuse("%s is not in %s.", who.Name, class.Name)
	case a.Due.IsZero():
		return session.Refuse("%s has no due date, so there is nothing to extend.", a.Name)
	case due.Before(a.Due):
		return session.Refuse("That is before the date for the whole class, %s.", classroom.When(a.Due))
	}
	if err := d.Store.Extend(ctx, a, who.ID, due); err != nil {
		return err
	}
	s.Print(line.Textf(line.Good, "%s has until %s for %s.", who.Name, classroom.When(due), a.Name))
	return nil
}
