package school

import (
	"context"
	"slices"
	"time"

	"warren/internal/app/access"
	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// A Task is an assignment as one student sees it, with their mark.
type Task struct {
	ClassName  string
	Assignment Assignment
	Mark       Mark
	// Command is the line that the student types to do it.
	Command string
	// For a program, SubmitAs is what the student gives as TASK, and Practice names the practice levels.
	SubmitAs string
	Practice []string
	// Server is the HOST:PORT to which they send it, or is empty if SSH is off.
	Server string
}

// Tasks lists the open assignments of all the actor's classes.
func (s *Service) Tasks(ctx context.Context, actor access.Actor) ([]Task, error) {
	assigned, err := s.assignedTo(ctx, actor)
	if err != nil || len(assigned) == 0 {
		return nil, err
	}
	if err := fair.Wait(ctx, s.ownMarks.Of(actor.ID), len(assigned)); err != nil {
		return nil, err
	}
	tasks := make([]Task, len(assigned))
	err = s.marking.Do(ctx, func() error {
		for i, a := range assigned {
			described, err := s.describeAssignment(ctx, a.Assignment)
			if err != nil {
				return err
			}
			mark, err := s.mark(ctx, a.Assignment, actor.ID)
			if err != nil {
				return err
			}
			tasks[i] = Task{ClassName: a.className, Assignment: described, Mark: mark, Command: described.Command()}
			if a.Program > 0 {
				tasks[i].SubmitAs, tasks[i].Practice = submitName(a, assigned), practiceNames(a.Assignment)
				tasks[i].Command, tasks[i].Server = submitCommand(tasks[i].SubmitAs), s.addresses.SSH
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return tasks, nil
}

// TasksToDo lists the tasks that the actor can play, and has not solved, handed in for grading, or been excused
// or given a mark for. Those due soonest come first, and those with no due date last.
func (s *Service) TasksToDo(ctx context.Context, actor access.Actor) ([]Task, error) {
	tasks, err := s.Tasks(ctx, actor)
	tasks = slices.DeleteFunc(tasks, func(t Task) bool {
		return t.Mark.IsSolved() || t.Mark.Status == Waiting || t.Mark.Excused || t.Mark.Overridden || t.Assignment.Missing
	})
	slices.SortStableFunc(tasks, func(a, b Task) int {
		if a.Mark.Due.IsZero() || b.Mark.Due.IsZero() {
			return b.Mark.Due.Compare(a.Mark.Due)
		}
		return a.Mark.Due.Compare(b.Mark.Due)
	})
	return tasks, err
}

// HeldLevels returns the names of the held levels that are assigned to the actor.
func (s *Service) HeldLevels(ctx context.Context, actor access.Actor) (names []string, err error) {
	assigned, err := s.assignedTo(ctx, actor)
	for _, a := range assigned {
		if access.IsHeld(a.Name) {
			names = append(names, a.Name)
		}
	}
	return names, err
}

// TaskLevel generates the actor's level for the assignment that has a task name.
func (s *Service) TaskLevel(ctx context.Context, actor access.Actor, taskName string) (catalog.Entry, error) {
	assigned, err := s.assignedTo(ctx, actor)
	if err != nil {
		return catalog.Entry{}, err
	}
	for _, a := range assigned {
		if a.Program > 0 && a.Name == taskName {
			return catalog.Entry{}, safe.Errorf("The levels of %s are hidden, and only a program that you hand in plays them. Type tasks to see how.", a.Task)
		}
		if isGenerated(a.Assignment) && a.Name == taskName {
			return s.generateLevel(ctx, a.Assignment, actor.ID)
		}
	}
	return catalog.Entry{}, safe.Error("You have no task with that name. Type tasks to list yours.")
}

type classAssignment struct {
	store.Assignment
	className string
}

func isOpen(a store.Assignment) bool { return !a.Opens.After(time.Now()) }

// assignedTo lists the actor's open assignments. All that a student learns about assignments comes
// from here. It makes one query for each of their classes, and so none for a player who is in no class.
func (s *Service) assignedTo(ctx context.Context, actor access.Actor) ([]classAssignment, error) {
	var all []classAssignment
	for _, class := range actor.Classes {
		list, err := s.store.Assignments(ctx, class.ID)
		if err != nil {
			return nil, err
		}
		for _, a := range list {
			if isOpen(a) {
				all = append(all, classAssignment{a, class.Name})
			}
		}
	}
	return all, nil
}
