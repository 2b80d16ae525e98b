package school

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/fair"
	"warren/internal/play/grading"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// A HandIn is one version of a student's program.
type HandIn struct {
	ID       string           `json:"id"`
	Class    string           `json:"class,omitempty"`
	Task     string           `json:"task"`
	Player   string           `json:"player"`
	Version  int              `json:"version"`
	Time     time.Time        `json:"time"`
	Files    int              `json:"files"`
	Bytes    int              `json:"bytes"`
	Language grading.Language `json:"language"`
	Hash     string           `json:"hash"`
	Late     bool             `json:"late"`
	// Counts is true for the version that the student's mark rests on.
	Counts bool        `json:"counts"`
	State  HandInState `json:"state"`
	// Points is what it earns if it counts, and Won how many of the hidden Levels it won. Points is nil until it is graded.
	Points *float64 `json:"points,omitzero"`
	OutOf  float64  `json:"out_of"`
	Won    int      `json:"won"`
	Levels int      `json:"levels"`
	// TeacherPoints and Excused are what a teacher has put in place of the student's computed mark, if anything.
	// [Service.ClassHandIns] and a [Receipt] leave them out.
	TeacherPoints *float64 `json:"teacher_points,omitzero"`
	Excused       bool     `json:"excused,omitzero"`
	// SameProgram is as in [Flags], and only teachers are given it.
	SameProgram []string `json:"same_program,omitempty"`
	// Result is nil in a list of versions, and until the hand-in is graded.
	Result *Result `json:"result,omitzero"`
}

// A HandInState says how far a hand-in has got.
type HandInState string

// The states. Only a student's latest version and the one that counts wait to be graded.
const (
	AwaitsGrading HandInState = "waiting"
	Replaced      HandInState = "replaced"
	NotBuilt      HandInState = "did not build"
	Graded        HandInState = "graded"
)

func handInOf(a classAssignment, due time.Time, h, counting store.HandIn, isLatest bool) HandIn {
	described := HandIn{
		ID: h.ID, Class: a.className, Task: a.Task, Player: h.Player, Version: h.Version, Time: h.Time, Files: h.Files, Bytes: h.Size,
		Language: h.Language, Hash: h.Hash, Late: isLate(h.Time, due), Counts: h.ID == counting.ID, State: Replaced, OutOf: a.Points, Levels: a.Program,
	}
	switch {
	case isGraded(a.Assignment, h):
		described.State, described.Won, described.Points = Graded, h.Grading.Won, new(pointsFor(a.Assignment, due, h))
		if !h.Grading.Built {
			described.State = NotBuilt
		}
	case described.Counts || isLatest:
		described.State = AwaitsGrading
	}
	return described
}

// handInsOf describes one student's versions. The authors are nil for a student, who is shown no flags.
func handInsOf(a classAssignment, due time.Time, versions []store.HandIn, authors programAuthors) (list []HandIn) {
	for i, h := range versions {
		list = append(list, handInOf(a, due, h, countingVersion(versions, due), i == len(versions)-1))
		list[i].SameProgram = authors.besides(h.Player, h.TextHash)
	}
	return list
}

func (s *Service) readHandIns(ctx context.Context, a classAssignment, playerID string, authors programAuthors) ([]HandIn, error) {
	basis, err := s.store.MarkBasis(ctx, a.Assignment, playerID)
	if err != nil {
		return nil, err
	}
	versions, err := s.store.HandIns(ctx, a.Assignment, playerID)
	list := handInsOf(a, dueWith(a.Assignment, basis.Extension), versions, authors)
	for i := range list {
		list[i].TeacherPoints, list[i].Excused = basis.Points, basis.Excused
	}
	return list, err
}

// OwnHandIns lists the actor's versions for a task, oldest first, or for all their tasks if it is empty.
func (s *Service) OwnHandIns(ctx context.Context, actor access.Actor, task string) (all []HandIn, err error) {
	assigned, err := s.ownPrograms(ctx, actor, task)
	if err != nil {
		return nil, err
	}
	if err := fair.Wait(ctx, s.ownMarks.Of(actor.ID), len(assigned)); err != nil {
		return nil, err
	}
	for _, a := range assigned {
		list, err := s.readHandIns(ctx, a, actor.ID, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, list...)
	}
	return all, nil
}

func (s *Service) ownPrograms(ctx context.Context, actor access.Actor, task string) ([]classAssignment, error) {
	if task != "" {
		a, _, err := s.findOwnProgram(ctx, actor, task)
		return []classAssignment{a}, err
	}
	if err := actor.MayHandIn(); err != nil {
		return nil, err
	}
	assigned, err := s.assignedTo(ctx, actor)
	return slices.DeleteFunc(assigned, func(a classAssignment) bool { return a.Program == 0 }), err
}

// OwnResult returns one of the actor's versions, with as much of its result as they may see. A
// version of 0 means the latest.
func (s *Service) OwnResult(ctx context.Context, actor access.Actor, task string, version int) (HandIn, error) {
	a, name, err := s.findOwnProgram(ctx, actor, task)
	if err != nil {
		return HandIn{}, err
	}
	if err := fair.Wait(ctx, s.programs.results.Of(actor.ID), 1); err != nil {
		return HandIn{}, err
	}
	list, err := s.readHandIns(ctx, a, actor.ID, nil)
	i := len(list) - 1
	if version != 0 {
		i = slices.IndexFunc(list, func(h HandIn) bool { return h.Version == version })
	}
	switch {
	case err != nil:
		return HandIn{}, err
	case len(list) == 0:
		return HandIn{}, safe.Errorf("You have handed in nothing for %s. Type %s.", name, submitCommand(name))
	case i < 0:
		return HandIn{}, safe.Errorf("You have no version %d. Type handins %s to list yours.", version, name)
	}
	sight := kindsOnly
	if shown, err := s.areLevelsShown(ctx, a.Assignment); err != nil {
		return HandIn{}, err
	} else if shown {
		sight = everything
	}
	err = s.addResult(ctx, a.Assignment, &list[i], sight)
	return list[i], err
}

// ClassHandIns lists, for each of a class's students who has handed in a program, the version
// that counts, and also their latest if that is another.
func (s *Service) ClassHandIns(ctx context.Context, actor access.Actor, class Class, task string) ([]HandIn, error) {
	a, err := s.findProgramAssignment(ctx, actor, class, task)
	if err != nil {
		return nil, err
	}
	return s.currentHandIns(ctx, classAssignment{a, class.Name})
}

func (s *Service) findProgramAssignment(ctx context.Context, actor access.Actor, class Class, task string) (store.Assignment, error) {
	a, err := s.findAssignment(ctx, actor, class, task)
	if err == nil && a.Program == 0 {
		err = safe.Errorf("%s takes no program. Make an assignment that does with assign, --as NAME and --program N.", assignmentOf(a).Title())
	}
	return a, err
}

// currentHandIns makes three queries however large the class is, because a grader asks again and again.
func (s *Service) currentHandIns(ctx context.Context, a classAssignment) (current []HandIn, err error) {
	students, studentsErr := s.store.Students(ctx, a.ClassID)
	extensions, extensionsErr := s.store.Extensions(ctx, a.Assignment)
	all, err := s.store.AllHandIns(ctx, a.Assignment)
	if err := errors.Join(studentsErr, extensionsErr, err); err != nil {
		return nil, err
	}
	byPlayer, authors := map[string][]store.HandIn{}, authorsOf(all)
	for _, h := range all {
		byPlayer[h.PlayerID] = append(byPlayer[h.PlayerID], h)
	}
	for _, student := range students {
		list := handInsOf(a, dueWith(a.Assignment, extensions[student.PlayerID]), byPlayer[student.PlayerID], authors)
		for i, h := range list {
			if h.Counts || i == len(list)-1 {
				current = append(current, h)
			}
		}
	}
	return current, nil
}

// handInsForTeacher returns [TaskWork.HandIns].
func (s *Service) handInsForTeacher(ctx context.Context, a store.Assignment, playerID string) ([]HandIn, error) {
	list, err := s.flaggedHandIns(ctx, a, playerID)
	if i := slices.IndexFunc(list, func(h HandIn) bool { return h.Counts }); i >= 0 && err == nil {
		err = s.addResult(ctx, a, &list[i], everythingWithKeys)
	}
	return list, err
}

func (s *Service) flaggedHandIns(ctx context.Context, a store.Assignment, playerID string) ([]HandIn, error) {
	authors, err := s.authorsFor(ctx, a)
	if err != nil {
		return nil, err
	}
	return s.readHandIns(ctx, classAssignment{Assignment: a}, playerID, authors)
}

const errNoHandIn = safe.Error("There is no hand-in with that ID. Type grading list CLASS TASK, or work CLASS PLAYER.")

// findHandIn finds a hand-in, and its assignment, for a teacher of its class.
func (s *Service) findHandIn(ctx context.Context, actor access.Actor, id string) (store.HandIn, store.Assignment, error) {
	if err := actor.MayTeach(); err != nil {
		return store.HandIn{}, store.Assignment{}, err
	}
	h, a, err := s.handInWithAssignment(ctx, strings.ToLower(styled.Clean(id)))
	if errors.Is(err, store.ErrNotFound) {
		err = errNoHandIn
	} else if err == nil {
		err = actor.MayTeachClass(h.ClassID)
	}
	return h, a, err
}

// handInWithAssignment returns [store.ErrNotFound] if the hand-in is gone, or its assignment has
// been withdrawn or no longer takes a program.
func (s *Service) handInWithAssignment(ctx context.Context, id string) (store.HandIn, store.Assignment, error) {
	h, err := s.store.HandIn(ctx, id)
	if err != nil {
		return h, store.Assignment{}, err
	}
	assigned, err := s.store.Assignments(ctx, h.ClassID)
	i := slices.IndexFunc(assigned, func(a store.Assignment) bool { return a.Key() == h.Key && a.Program > 0 })
	if i < 0 {
		return h, store.Assignment{}, cmp.Or(err, store.ErrNotFound)
	}
	return h, assigned[i], nil
}

// HandInResult returns a hand-in with all of its result, for a teacher.
func (s *Service) HandInResult(ctx context.Context, actor access.Actor, id string) (HandIn, error) {
	h, a, err := s.findHandIn(ctx, actor, id)
	if err != nil {
		return HandIn{}, err
	}
	list, err := s.flaggedHandIns(ctx, a, h.PlayerID)
	i := slices.IndexFunc(list, func(each HandIn) bool { return each.ID == h.ID })
	if i < 0 || err != nil {
		return HandIn{}, cmp.Or[error](err, errNoHandIn)
	}
	err = s.addResult(ctx, a, &list[i], everythingWithKeys)
	return list[i], err
}

// HandInProgram returns a hand-in's files as they came, for a teacher.
func (s *Service) HandInProgram(ctx context.Context, actor access.Actor, id string) (grading.Program, error) {
	h, _, err := s.findHandIn(ctx, actor, id)
	if err != nil {
		return grading.Program{}, err
	}
	program, err := s.store.Program(ctx, h.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = errNoHandIn
	}
	return program, err
}
