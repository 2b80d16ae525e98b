package school

import (
	"context"
	"slices"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/finder"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

const (
	maxAssignments = 200 // in one class
	maxFresh       = 100
)

// An AssignRequest holds the level and terms that a teacher asks for. A nil field
// was not given. [Assignment] explains the terms.
type AssignRequest struct {
	Level string
	// Due is in a form that [ParseDue] reads, in the server's time zone.
	Due             *string
	MaxMoves, Fresh *int
	Bot, Own        bool
}

// Assigned is the result of [Service.Assign].
type Assigned struct {
	Assignment
	// Replaced is true if the class had the assignment already, with other terms.
	Replaced bool
	// Overdue is true if the due date has passed.
	Overdue bool
	// MayNeedMoreMoves is true if some generated levels may not be winnable within MaxMoves.
	MayNeedMoreMoves bool
}

// Assign sets a level for a class. If the level is assigned already, the request
// replaces all of its terms.
func (s *Service) Assign(ctx context.Context, actor access.Actor, class Class, request AssignRequest) (Assigned, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return Assigned{}, err
	}
	a, err := request.terms()
	if err != nil {
		return Assigned{}, err
	}
	if a.Level, a.Hash, err = s.levelToAssign(ctx, a, request.Level); err != nil {
		return Assigned{}, err
	}
	a.ClassID = class.ID
	a.Name = playName(a)

	existing, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return Assigned{}, err
	}
	replaced := slices.ContainsFunc(existing, func(old store.Assignment) bool { return old.Level == a.Level })
	if !replaced && len(existing) >= maxAssignments {
		return Assigned{}, safe.Errorf("A class has at most %d assignments. Withdraw one with unassign.", maxAssignments)
	}
	if err := s.store.Assign(ctx, a); err != nil {
		return Assigned{}, err
	}
	s.notifyIfHeld(ctx, a)
	return Assigned{
		Assignment:       assignmentOf(a),
		Replaced:         replaced,
		Overdue:          !a.Due.IsZero() && a.Due.Before(time.Now()),
		MayNeedMoreMoves: isGenerated(a) && a.MaxMoves > 0,
	}, nil
}

// notifyIfHeld tells a class's connections that a held level has been assigned or
// withdrawn, because that changes which rooms they may be in.
func (s *Service) notifyIfHeld(ctx context.Context, a store.Assignment) {
	if access.IsHeld(a.Name) {
		s.presence.Send(ctx, presence.Order{Kind: presence.Reload, ClassID: a.ClassID})
	}
}

// terms checks the request's terms, and returns an assignment that has only those.
func (r AssignRequest) terms() (a store.Assignment, err error) {
	if r.MaxMoves != nil {
		if a.MaxMoves = *r.MaxMoves; a.MaxMoves < 1 {
			return a, safe.Error("--max-moves takes a number from 1 up.")
		}
	}
	if r.Fresh != nil {
		if a.Fresh = *r.Fresh; a.Fresh < 1 || a.Fresh > maxFresh {
			return a, safe.Errorf("--fresh takes a number from 1 to %d.", maxFresh)
		}
	}
	if r.Own && a.Fresh > 0 {
		return a, safe.Error("Choose --own or --fresh, not both.")
	}
	a.Own, a.Bot = r.Own, r.Bot || a.Fresh > 0
	if r.Due != nil {
		a.Due, err = ParseDue(*r.Due, time.Local)
	}
	return a, err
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
	case err == nil && terms.MaxMoves > 0 && terms.MaxMoves < entry.Shortest:
		err = safe.Errorf("Nobody could do that: the shortest win of %s is %d moves.", entry.Name, entry.Shortest)
	}
	return entry.Name, hash, err
}

// parseRecipe returns the standard spelling of a recipe, which is a generated
// level's name without its seed. It checks the size by generating one level.
func (s *Service) parseRecipe(ctx context.Context, typed string) (string, error) {
	if !s.finder.Library().Games().IsRecipe(typed) {
		return "", safe.Errorf("With --own or --fresh, name a game and perhaps a size: %s.", s.exampleRecipes())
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
