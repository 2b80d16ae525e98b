package school

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/finder"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// The limits on one class's assignments.
const (
	maxAssignments   = 200
	maxWithWithdrawn = 1000
)

// An AssignRequest holds the level and terms that a teacher asks for. A nil field
// was not given. [Assignment] explains the terms.
type AssignRequest struct {
	Level string
	// Task is the assignment's name, or is empty for an unnamed one.
	Task string
	// Due and Opens are in a form that [ParseDue] reads, in the server's time zone.
	Due, Opens                    *string
	MaxMoves, Fresh, Late, Within *int
	Program                       *int
	Points                        *float64
	Bot, Own, Fog                 bool
	Instructions                  *string
	// OnlyNew refuses to replace an assignment that the class has now.
	OnlyNew bool
}

// Assigned is the result of [Service.Assign] or [Service.Revise].
type Assigned struct {
	Assignment
	// Replaced is true if the class had the assignment already, and Restored if it had been withdrawn.
	Replaced, Restored bool
	// Changes lists the terms that are not as they were then.
	Changes []Change
	// NotRescaled counts the marks set by hand that stay as they were, though the points have changed.
	NotRescaled int
	// Lowered counts the students whose share of the points the change has lowered or taken away.
	Lowered int
	// Regrade counts the students whose mark now rests on a hand-in that has to be graded.
	Regrade int
	// LevelsSeen is true if the work was due for everyone, so that students could see the hidden levels that it still has.
	LevelsSeen bool
	// KeptMarks names the players whose mark was set or excused by hand when the assignment had another level.
	KeptMarks []string
	// Overdue is true if the due date has passed.
	Overdue bool
	// MayNeedMoreMoves is true if some fresh levels may not be winnable within MaxMoves.
	MayNeedMoreMoves bool
	// Impossible counts the students whose own levels cannot be won within MaxMoves. If there
	// are any, Students is the size of the class.
	Impossible, Students int
}

// Assign sets a level for a class. If the class has or had an assignment with that name, or an unnamed
// one on that level, the request replaces its terms. Its instructions stay, unless the request has some. So does its opening date,
// unless that has passed and the level is another, on which earlier games must not count.
func (s *Service) Assign(ctx context.Context, actor access.Actor, class Class, request AssignRequest) (Assigned, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return Assigned{}, err
	}
	if err := checkTaskName(request.Task); err != nil {
		return Assigned{}, blame("as", err)
	}
	a, err := request.applyTo(store.Assignment{ClassID: class.ID, Task: request.Task, Points: DefaultPoints, Late: DefaultLate})
	if err != nil {
		return Assigned{}, err
	}
	if a.Level, a.Hash, err = s.levelToAssign(ctx, a, request.Level); err != nil {
		return Assigned{}, blame("level", err)
	}
	a.Name = playName(a)
	if err := cmp.Or(s.checkFog(ctx, request, a), s.checkProgramSize(ctx, a)); err != nil {
		return Assigned{}, err
	}

	old, err := s.placeFor(ctx, a)
	if err != nil {
		return Assigned{}, err
	}
	if old != nil && !old.Withdrawn && request.OnlyNew {
		return Assigned{}, badTerm("as", "%s has an assignment called %s already.", class.Name, assignmentOf(*old).Title())
	}
	if old != nil {
		if request.Instructions == nil {
			a.Instructions = old.Instructions
		}
		if sameLevel(*old, a) || !isOpen(*old) {
			a.Opens = cmp.Or(a.Opens, old.Opens)
		}
	}
	if err := request.checkDates(a); err != nil {
		return Assigned{}, err
	}
	if a.Task != "" && a.Opens.IsZero() {
		a.Opens = storedNow()
	}
	return s.saveAssignment(ctx, old, a)
}

func sameLevel(a, b store.Assignment) bool { return a.Name == b.Name || same(a.Hash, b.Hash) }

// placeFor returns the assignment that a would replace, or nil if it is new. It returns an
// error if the class has no room for it, or has another that it could be mistaken for.
func (s *Service) placeFor(ctx context.Context, a store.Assignment) (old *store.Assignment, err error) {
	current, err := s.store.Assignments(ctx, a.ClassID)
	if err != nil {
		return nil, err
	}
	withdrawn, err := s.store.WithdrawnAssignments(ctx, a.ClassID)
	if err != nil {
		return nil, err
	}
	title := assignmentOf(a).Title()
	for _, other := range slices.Concat(current, withdrawn) {
		sameTitle := !other.Withdrawn && (a.Task != "" || other.Task != "") && strings.EqualFold(assignmentOf(other).Title(), title)
		if other.Key() == a.Key() {
			old = &other
		} else if sameTitle || (isGenerated(a) && other.Name == a.Name) {
			return nil, badTerm("as", "%s could be mistaken for the assignment %s.", title, assignmentOf(other).Title()).withAdvice("Give it another name with --as.")
		}
	}
	switch {
	case (old == nil || old.Withdrawn) && len(current) >= maxAssignments:
		return nil, badTerm("as", "A class has at most %d assignments.", maxAssignments).withAdvice("Withdraw one with unassign.")
	case old == nil && len(current)+len(withdrawn) >= maxWithWithdrawn:
		return nil, badTerm("as", "A class has at most %d assignments, counting withdrawn ones.", maxWithWithdrawn).withAdvice("Start another with class copy.")
	}
	return old, nil
}

// A Revision changes some of an assignment's terms.
type Revision struct {
	// Set holds the terms to add or change. Its Level and Task are not used.
	Set AssignRequest
	// These remove a term.
	NoDue, NoMaxMoves, NoWithin, NoBot, NoFog bool
}

// Revise changes the terms that a teacher gives, and leaves the rest as they are.
func (s *Service) Revise(ctx context.Context, actor access.Actor, class Class, task string, revision Revision) (Assigned, error) {
	old, err := s.findAssignment(ctx, actor, class, task)
	if err != nil {
		return Assigned{}, err
	}
	a, err := revision.applyTo(old)
	if err != nil {
		return Assigned{}, err
	}
	if err := cmp.Or(revision.Set.checkDates(a), s.checkFog(ctx, revision.Set, a), s.checkProgramSize(ctx, a)); err != nil {
		return Assigned{}, err
	}
	if revision.Set.MaxMoves != nil && !isGenerated(a) {
		level, _, err := s.assignedLevel(ctx, a)
		if err := cmp.Or(err, checkWinnable(a, level.Name, level.Shortest)); err != nil {
			return Assigned{}, err
		}
	}
	return s.saveAssignment(ctx, &old, a)
}

// saveAssignment stores an assignment in place of old, which is nil for a new one.
func (s *Service) saveAssignment(ctx context.Context, old *store.Assignment, a store.Assignment) (Assigned, error) {
	assigned := Assigned{
		Assignment:       assignmentOf(a),
		Overdue:          !a.Due.IsZero() && a.Due.Before(time.Now()),
		MayNeedMoreMoves: a.Fresh > 0 && a.MaxMoves > 0,
	}
	var sharesBefore map[string]float64
	if old != nil {
		err := s.checkHandMarks(ctx, *old, a, &assigned)
		if err == nil {
			sharesBefore, err = s.earnedShares(ctx, *old)
		}
		if err == nil && a.Program == old.Program && a.Level == old.Level && !a.Due.Equal(old.Due) {
			assigned.LevelsSeen, err = s.areLevelsShown(ctx, *old)
		}
		if err != nil {
			return Assigned{}, err
		}
	}
	if err := s.store.Assign(ctx, a); err != nil {
		return Assigned{}, err
	}
	s.notifyIfHeld(ctx, a)
	if old != nil {
		assigned.Replaced, assigned.Restored, assigned.Changes = !old.Withdrawn, old.Withdrawn, changesBetween(*old, a)
		if old.Name != a.Name {
			s.released(ctx, *old)
		}
	}
	// The assignment is saved, so a failure only costs the teacher a warning.
	if err := s.countEffects(ctx, a, sharesBefore, &assigned); err != nil && ctx.Err() == nil {
		s.log.Error("cannot check what an assignment means for its students", "cause", err)
	}
	return assigned, nil
}

// checkHandMarks refuses points that are fewer than a mark that was set by hand. It fills in
// [Assigned.NotRescaled] and [Assigned.KeptMarks].
func (s *Service) checkHandMarks(ctx context.Context, old, a store.Assignment, assigned *Assigned) error {
	marks, err := s.store.HandMarks(ctx, old)
	for _, mark := range marks {
		if mark.Points != nil && a.Points != old.Points {
			if *mark.Points > a.Points {
				return badTerm("points", "%s was given %s by hand, which is more than %s points. Nothing was changed.", mark.Player, FormatPoints(*mark.Points), FormatPoints(a.Points)).
					withAdvice("Keep --points %s until you have changed that mark.", FormatPoints(old.Points))
			}
			assigned.NotRescaled++
		}
		if !sameLevel(old, a) {
			assigned.KeptMarks = append(assigned.KeptMarks, mark.Player)
		}
	}
	return err
}

// released tells whoever must know that an assignment no longer holds its level.
func (s *Service) released(ctx context.Context, a store.Assignment) {
	if a.Hash != "" {
		s.finder.Shelf().Changed() // the level may have been waiting to take its author's new name
	}
	s.notifyIfHeld(ctx, a)
}

// notifyIfHeld tells a class's connections that a held level has been assigned or
// withdrawn, because that changes which rooms they may be in.
func (s *Service) notifyIfHeld(ctx context.Context, a store.Assignment) {
	if access.IsHeld(a.Name) {
		s.presence.Send(ctx, presence.Order{Kind: presence.Reload, ClassID: a.ClassID})
	}
}

// levelToAssign returns the standard spelling of the level or recipe that a
// teacher typed, and checks that it suits the terms. The hash is empty unless the level is a published one.
func (s *Service) levelToAssign(ctx context.Context, terms store.Assignment, typed string) (name, hash string, err error) {
	if isGenerated(terms) {
		name, err = s.parseRecipe(ctx, typed)
		return name, "", err
	}
	entry, err := s.findForTeacher(ctx, typed)
	_, isPublished := s.finder.Published(typed)
	if isPublished {
		hash = entry.Hash
	}
	switch {
	case isPublished && finder.IsNoSuchLevel(err):
		err = access.ErrNotApproved
	case err != nil && s.finder.Library().Games().IsRecipe(typed):
		err = safe.Errorf("Add --own to give each student a %s of their own, or name one level.", typed)
	case err == nil:
		err = checkWinnable(terms, entry.Name, entry.Shortest)
	}
	return entry.Name, hash, err
}

// checkFog refuses a request for fog in a game that has none.
func (s *Service) checkFog(ctx context.Context, request AssignRequest, a store.Assignment) error {
	if !request.Fog {
		return nil
	}
	name := a.Level
	if isGenerated(a) {
		name += ":1"
	}
	entry, err := s.findForTeacher(ctx, name)
	if err == nil && entry.Level.Kind() != games.Maze {
		return badTerm("fog", "Only a maze has fog, and %s is not one.", a.Level).withAdvice("Leave out --fog.")
	}
	return err
}

// parseRecipe returns the standard spelling of a recipe, which is a generated
// level's name without its seed. It checks the size by generating one level.
func (s *Service) parseRecipe(ctx context.Context, typed string) (string, error) {
	if !s.finder.Library().Games().IsRecipe(typed) {
		return "", safe.Errorf("With --own, --fresh or --program, name a game and perhaps a size: %s.", s.exampleRecipes())
	}
	sample, err := s.finder.Summary(ctx, strings.ToLower(typed)+":1")
	return strings.TrimSuffix(sample.Name, ":1"), err
}

// exampleRecipes lists the games that can be generated, and shows the first with a size too.
func (s *Service) exampleRecipes() string {
	var examples []string
	for i, kind := range s.finder.Library().Games().Generated().Kinds() {
		examples = append(examples, string(kind))
		if i == 0 {
			examples = append(examples, string(kind)+":21x21")
		}
	}
	return styled.List(examples, "or")
}
