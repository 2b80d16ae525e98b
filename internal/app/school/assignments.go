package school

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"warren/internal/app/access"
	"warren/internal/app/finder"
	"warren/internal/play/render"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// An Assignment is a level that a class's students must win, with its terms: the
// conditions that a win must meet.
type Assignment struct {
	// Task is the name that a teacher gave it with --as, or is empty.
	Task string
	// Level is a level's name. With Own, Fresh or Program, it is a recipe such as maze:21x21.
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
	// Program, if it is not 0, asks for a program, which is marked on that many hidden levels.
	Program int

	Instructions string
	// Points is what it is worth, and Late the percentage of them that late work earns.
	Points float64
	Late   int
	// Only a named assignment has the next three. A game counts only if it began after Opens.
	Opens time.Time
	// Within, unless it is nil, is the percentage by which a win may be longer than the shortest.
	Within *int
	// Fog is true if only games that are played in fog count.
	Fog bool

	// Missing is true if the level can no longer be played, as when its file has been renamed.
	// Only the methods that list assignments, tasks or marks set it.
	Missing bool
}

// assignmentOf leaves out the stored secret, which must not reach a front end.
func assignmentOf(a store.Assignment) Assignment {
	return Assignment{
		Task: a.Task, Points: a.Points, Level: a.Level, Name: a.Name, Due: a.Due, MaxMoves: a.MaxMoves, Bot: a.Bot, Own: a.Own, Fresh: a.Fresh,
		Instructions: a.Instructions, Late: a.Late, Opens: a.Opens, Within: a.Within, Fog: a.Fog, Program: a.Program,
	}
}

// describeAssignment is like assignmentOf, and also finds out whether the level is missing.
func (s *Service) describeAssignment(ctx context.Context, a store.Assignment) (Assignment, error) {
	described := assignmentOf(a)
	if isGenerated(a) {
		return described, nil
	}
	_, found, err := s.assignedLevel(ctx, a)
	described.Missing = !found
	return described, err
}

func (s *Service) assignmentsOf(ctx context.Context, stored []store.Assignment) (list []Assignment, err error) {
	list = make([]Assignment, len(stored))
	for i := 0; i < len(stored) && err == nil; i++ {
		list[i], err = s.describeAssignment(ctx, stored[i])
	}
	return list, err
}

// assignedLevel describes the level of an assignment whose levels are not generated, and
// reports whether there is still a level of that name.
func (s *Service) assignedLevel(ctx context.Context, a store.Assignment) (finder.Summary, bool, error) {
	level, err := s.finder.Summary(ctx, a.Level)
	if finder.IsNoSuchLevel(err) || (err == nil && level.Name != a.Level) {
		return finder.Summary{}, false, nil
	}
	return level, err == nil, err
}

// Title is what a teacher calls the assignment: its name, or its level if it has none.
func (a Assignment) Title() string { return cmp.Or(a.Task, a.Level) }

// Key is a word for the assignment that the class's other assignments do not share.
func (a Assignment) Key() string { return cmp.Or(a.Task, a.Name) }

// IsGenerated reports whether Level is a recipe, so that there is no one level that everyone plays.
func (a Assignment) IsGenerated() bool { return a.Own || a.Fresh > 0 || a.Program > 0 }

// Command returns the line that a student types to start the assignment.
func (a Assignment) Command() string {
	if a.Program > 0 {
		return submitCommand(a.Task)
	}
	line := "play " + a.Name
	if a.Bot {
		line = "bot " + a.Name
	}
	if a.Fog {
		line += " --fog"
	}
	return line
}

// Terms describes what the assignment asks for, apart from its dates and points. It is
// empty if any win will do.
func (a Assignment) Terms() string {
	var terms []string
	switch {
	case a.Program > 0:
		terms = append(terms, fmt.Sprintf("a program, marked on %s of %s", render.Count(a.Program, "hidden level"), a.Level))
	case a.Own:
		terms = append(terms, "own "+a.Level)
	case a.Fresh > 0 && a.Task != "":
		terms = append(terms, fmt.Sprintf("%d fresh of %s in a row", a.Fresh, a.Level))
	case a.Fresh > 0:
		terms = append(terms, fmt.Sprintf("%d fresh of %s", a.Fresh, a.Level))
	}
	if a.Bot && a.Program == 0 {
		terms = append(terms, "by a bot")
	}
	if a.MaxMoves > 0 {
		terms = append(terms, fmt.Sprintf("most moves %d", a.MaxMoves))
	}
	if a.Within != nil {
		terms = append(terms, fmt.Sprintf("within %d%% of the shortest", *a.Within))
	}
	if a.Fog {
		terms = append(terms, "in fog")
	}
	if a.Late != DefaultLate {
		terms = append(terms, fmt.Sprintf("late work earns %d%%", a.Late))
	}
	return strings.Join(terms, ", ")
}

// Summary gives the assignment's name, level, points, dates and terms in one line.
func (a Assignment) Summary() string {
	parts := []string{a.Name}
	if a.Program > 0 {
		parts[0] = a.Task
	} else if a.Task != "" {
		parts[0] = a.Task + " (" + a.Name + ")"
	}
	if a.Task != "" || a.Points != DefaultPoints {
		parts = append(parts, "out of "+FormatPoints(a.Points))
	}
	if a.Opens.After(time.Now()) {
		parts = append(parts, "opens "+FormatTime(a.Opens)+a.Opens.Format(" MST"))
	} else if !a.Opens.IsZero() {
		parts = append(parts, "open since "+FormatTime(a.Opens))
	}
	if a.Due.IsZero() {
		parts = append(parts, "no due date")
	} else {
		parts = append(parts, "due "+FormatTime(a.Due)+a.Due.Format(" MST"))
	}
	if terms := a.Terms(); terms != "" {
		parts = append(parts, terms)
	}
	return strings.Join(parts, ", ")
}

// Assignments lists a class's assignments, oldest first.
func (s *Service) Assignments(ctx context.Context, actor access.Actor, class Class) ([]Assignment, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return nil, err
	}
	stored, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return nil, err
	}
	return s.assignmentsOf(ctx, stored)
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

// findAssignment finds one of a class's assignments for a teacher. In order of priority, they may
// type its name, the level of an unnamed one, its number, or the level of a single named one.
func (s *Service) findAssignment(ctx context.Context, actor access.Actor, class Class, typed string) (store.Assignment, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return store.Assignment{}, err
	}
	assigned, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return store.Assignment{}, err
	}
	if i := slices.IndexFunc(assigned, func(a store.Assignment) bool { return a.Task != "" && strings.EqualFold(a.Task, typed) }); i >= 0 {
		return assigned[i], nil
	}
	onLevel := s.assignedOnLevel(ctx, assigned, typed)
	if i := slices.IndexFunc(onLevel, func(a store.Assignment) bool { return a.Task == "" }); i >= 0 {
		return onLevel[i], nil
	}
	if number, err := strconv.Atoi(typed); err == nil && number >= 1 && number <= len(assigned) {
		return assigned[number-1], nil
	}
	switch len(onLevel) {
	case 0:
		return store.Assignment{}, safe.Errorf("%q is not assigned to %[2]s. Type assign %[2]s to see what is.", styled.Shorten(typed, 40), class.Name)
	case 1:
		return onLevel[0], nil
	}
	return store.Assignment{}, safe.Errorf("%s is assigned to %s more than once. Give the assignment's name, such as %s or %s.",
		onLevel[0].Level, class.Name, onLevel[0].Task, onLevel[1].Task)
}

// assignedOnLevel returns the assignments that match a task name, a recipe, or any spelling of a level's name.
func (s *Service) assignedOnLevel(ctx context.Context, assigned []store.Assignment, typed string) []store.Assignment {
	// Either lookup may fail. For example, the level's file may have been deleted.
	entry, _ := s.findForTeacher(ctx, typed)
	recipe, _ := s.parseRecipe(ctx, typed)
	for _, name := range []string{typed, entry.Name, recipe, strings.ToLower(typed)} {
		matches := slices.DeleteFunc(slices.Clone(assigned), func(a store.Assignment) bool { return a.Level != name && a.Name != name })
		if len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// maxInstructions is the most characters in an assignment's instructions.
const maxInstructions = 2000

// Describe sets the instructions that students see with an assignment. Empty text removes them.
func (s *Service) Describe(ctx context.Context, actor access.Actor, class Class, task, text string) (Assignment, error) {
	a, err := s.findAssignment(ctx, actor, class, task)
	if err != nil {
		return Assignment{}, err
	}
	if a.Instructions, err = cleanInstructions(text); err != nil {
		return Assignment{}, err
	}
	return assignmentOf(a), s.store.SetInstructions(ctx, a, a.Instructions)
}

func cleanInstructions(text string) (string, error) {
	text, err := cleanText(text, "Instructions", maxInstructions)
	return text, blame("instructions", err)
}

// cleanText makes a teacher's text safe to show to students, and checks its length.
func cleanText(text, what string, limit int) (string, error) {
	text = strings.TrimSpace(styled.Clean(text))
	if length := utf8.RuneCountInString(text); length > limit {
		return "", safe.Errorf("%s can have at most %d characters, and that is %d.", what, limit, length)
	}
	return text, nil
}

// Unassign withdraws an assignment. Assigning it again brings back all of its marks.
func (s *Service) Unassign(ctx context.Context, actor access.Actor, class Class, level string) (Assignment, error) {
	a, err := s.findAssignment(ctx, actor, class, level)
	if err != nil {
		return Assignment{}, err
	}
	if err := s.store.Unassign(ctx, a); err != nil {
		return Assignment{}, err
	}
	s.released(ctx, a)
	return assignmentOf(a), nil
}

// An Extension is a later due date for one student.
type Extension struct {
	Assignment Assignment
	Student    access.Identity
	Due        time.Time
	// LevelsSeen is as in [Assigned].
	LevelsSeen bool
	// CountingVersion is the hand-in that the student's mark now rests on, or 0 if that has not changed.
	CountingVersion int
}

// Extend gives one student a later due date for an assignment.
func (s *Service) Extend(ctx context.Context, actor access.Actor, class Class, level, player string, due time.Time) (Extension, error) {
	a, err := s.findAssignment(ctx, actor, class, level)
	if err != nil {
		return Extension{}, err
	}
	who, err := s.findStudent(ctx, actor, class, player)
	switch {
	case err != nil:
		return Extension{}, err
	case a.Due.IsZero():
		return Extension{}, safe.Errorf("%s has no due date, so there is nothing to extend.", cmp.Or(a.Task, a.Name))
	case due.Before(a.Due):
		return Extension{}, badTerm("due", "That is before the date for the whole class, %s.", FormatTime(a.Due))
	}
	seen, err := s.areLevelsShown(ctx, a)
	if err != nil {
		return Extension{}, err
	}
	before, err := s.countingVersionOf(ctx, a, who.ID)
	if err != nil {
		return Extension{}, err
	}
	if err := s.store.SetExtension(ctx, a, who.ID, due); err != nil {
		return Extension{}, err
	}
	extension := Extension{Assignment: assignmentOf(a), Student: who, Due: due, LevelsSeen: seen}
	after, err := s.countingVersionOf(ctx, a, who.ID)
	if after != before {
		extension.CountingVersion = after
	}
	return extension, err
}

// findStudent finds a player who is in a class, or once was. Their marks stay with it.
func (s *Service) findStudent(ctx context.Context, actor access.Actor, class Class, player string) (access.Identity, error) {
	who, err := s.accounts.Find(ctx, actor, player)
	if err != nil {
		return who, err
	}
	belongs, err := s.store.HasBeenInClass(ctx, class.ID, who.ID)
	if err == nil && !belongs {
		err = notInClass(who, class)
	}
	return who, err
}
