package school

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// An Assignment is a level that a class's students must win, with its terms: the
// conditions that a win must meet.
type Assignment struct {
	// Task is the name that a teacher gave it with --as, or is empty. Points is what it is worth.
	Task   string
	Points float64
	// Level is a level's name. With Own or Fresh, it is a recipe such as maze:21x21.
	Level string
	// Name is what students type to play it. With Own or Fresh, that is a task
	// name such as task:3fa9c2. Otherwise it is the same as Level.
	Name string
	// Due is zero if there is no due date, and MaxMoves is 0 if there is no limit.
	Due      time.Time
	MaxMoves int
	// Bot is true if only a program's games count.
	Bot bool
	// Own gives each student one generated level of their own. Fresh, if it is not
	// 0, generates a new level for every game, and asks for that many wins.
	Own   bool
	Fresh int
}

// assignmentOf leaves out the stored secret, which must not reach a front end.
func assignmentOf(a store.Assignment) Assignment {
	return Assignment{Level: a.Level, Name: a.Name, Due: a.Due, MaxMoves: a.MaxMoves, Bot: a.Bot, Own: a.Own, Fresh: a.Fresh}
}

func assignmentsOf(stored []store.Assignment) []Assignment {
	list := make([]Assignment, len(stored))
	for i, a := range stored {
		list[i] = assignmentOf(a)
	}
	return list
}

// Terms describes what the assignment asks for, apart from its due date. It is
// empty if any win will do.
func (a Assignment) Terms() string {
	var terms []string
	switch {
	case a.Own:
		terms = append(terms, "own "+a.Level)
	case a.Fresh > 0:
		terms = append(terms, fmt.Sprintf("%d fresh of %s", a.Fresh, a.Level))
	}
	if a.Bot {
		terms = append(terms, "by a bot")
	}
	if a.MaxMoves > 0 {
		terms = append(terms, fmt.Sprintf("most moves %d", a.MaxMoves))
	}
	return strings.Join(terms, ", ")
}

// Assignments lists a class's assignments, oldest first.
func (s *Service) Assignments(ctx context.Context, actor access.Actor, class Class) ([]Assignment, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return nil, err
	}
	stored, err := s.store.Assignments(ctx, class.ID)
	return assignmentsOf(stored), err
}

// NamesNotYetDue returns the names that are played for every assignment that is not yet
// due for all of its students. An assignment with no due date never is.
func (s *Service) NamesNotYetDue(ctx context.Context) ([]string, error) {
	return s.store.NamesNotYetDue(ctx, time.Now())
}

// LastDue returns the minute in which the last assignment that is played under any of the
// names is due, extensions included. It returns the zero time if one of them has no due date.
func (s *Service) LastDue(ctx context.Context, names []string) (time.Time, error) {
	// This is a binary search of the minutes since 1970, so it always agrees with
	// [Service.NamesNotYetDue]. No due date can be typed with a year of five digits.
	never := time.Date(10001, time.January, 1, 0, 0, 0, 0, time.UTC).Unix() / 60
	notYetDue, due := time.Now().Unix()/60, never
	for notYetDue+1 < due {
		middle := (notYetDue + due) / 2
		pending, err := s.store.NamesNotYetDue(ctx, time.Unix(middle*60, 0))
		if err != nil {
			return time.Time{}, err
		}
		if slices.ContainsFunc(pending, func(name string) bool { return slices.Contains(names, name) }) {
			notYetDue = middle
		} else {
			due = middle
		}
	}
	if due == never {
		return time.Time{}, nil
	}
	return time.Unix(notYetDue*60, 0), nil
}

// findAssignment finds one of a class's assignments for a teacher, who may type
// its task name, its recipe, or any spelling of its level's name.
func (s *Service) findAssignment(ctx context.Context, actor access.Actor, class Class, typed string) (store.Assignment, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return store.Assignment{}, err
	}
	assigned, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return store.Assignment{}, err
	}
	// Either lookup may fail. For example, the level's file may have been deleted.
	entry, _ := s.findForTeacher(ctx, typed)
	recipe, _ := s.parseRecipe(ctx, typed)
	for _, name := range []string{typed, entry.Name, recipe, strings.ToLower(typed)} {
		if i := slices.IndexFunc(assigned, func(a store.Assignment) bool { return a.Level == name || a.Name == name }); i >= 0 {
			return assigned[i], nil
		}
	}
	return store.Assignment{}, safe.Errorf("%q is not assigned to %[2]s. Type assign %[2]s to see what is.", styled.Shorten(typed, 40), class.Name)
}

// Unassign withdraws an assignment, with its extensions. The students' games stay.
func (s *Service) Unassign(ctx context.Context, actor access.Actor, class Class, level string) (Assignment, error) {
	a, err := s.findAssignment(ctx, actor, class, level)
	if err != nil {
		return Assignment{}, err
	}
	if err := s.store.Unassign(ctx, a); err != nil {
		return Assignment{}, err
	}
	if a.Hash != "" {
		s.finder.Shelf().Changed() // the level may have been waiting to take its author's new name
	}
	s.notifyIfHeld(ctx, a)
	return assignmentOf(a), nil
}

// An Extension is a later due date for one student.
type Extension struct {
	Assignment Assignment
	Student    access.Identity
}

// Extend gives one student a later due date for an assignment.
func (s *Service) Extend(ctx context.Context, actor access.Actor, class Class, level, player string, due time.Time) (Extension, error) {
	a, err := s.findAssignment(ctx, actor, class, level)
	if err != nil {
		return Extension{}, err
	}
	who, err := s.accounts.Find(ctx, actor, player)
	if err != nil {
		return Extension{}, err
	}
	students, err := s.store.Students(ctx, class.ID)
	switch {
	case err != nil:
		return Extension{}, err
	case !slices.ContainsFunc(students, func(student store.Student) bool { return student.PlayerID == who.ID }):
		return Extension{}, notInClass(who, class)
	case a.Due.IsZero():
		return Extension{}, safe.Errorf("%s has no due date, so there is nothing to extend.", a.Name)
	case due.Before(a.Due):
		return Extension{}, safe.Errorf("That is before the date for the whole class, %s.", FormatTime(a.Due))
	}
	return Extension{assignmentOf(a), who}, s.store.SetExtension(ctx, a, who.ID, due)
}
