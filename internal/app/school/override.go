package school

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/styled"
)

// maxComment is the most characters in a teacher's comment on a mark.
const maxComment = 500

// A MarkRequest is what a teacher says about one student's mark.
type MarkRequest struct {
	Task, Player string
	// Mark is a number of points, "excused", or "auto" for the computed mark.
	Mark string
	// Comment replaces any earlier one. The student sees it.
	Comment string
}

// Marked is the result of [Service.SetMark].
type Marked struct {
	Assignment Assignment
	Student    access.Identity
	Mark       Mark
}

// SetMark overrides a student's mark, excuses them, or goes back to the computed mark.
func (s *Service) SetMark(ctx context.Context, actor access.Actor, class Class, request MarkRequest) (Marked, error) {
	a, err := s.findAssignment(ctx, actor, class, request.Task)
	if err != nil {
		return Marked{}, err
	}
	who, err := s.findStudent(ctx, actor, class, request.Player)
	if err != nil {
		return Marked{}, err
	}
	override, err := request.override(assignmentOf(a))
	if err != nil {
		return Marked{}, err
	}
	if err := s.store.SetOverride(ctx, a, who.ID, override); err != nil {
		return Marked{}, err
	}
	mark, err := s.mark(ctx, a, who.ID)
	return Marked{assignmentOf(a), who, mark}, err
}

var plainNumber = regexp.MustCompile(`^(\d+|\d*\.\d+)$`)

func (r MarkRequest) override(a Assignment) (o store.Override, err error) {
	switch strings.ToLower(r.Mark) {
	case "auto":
	case "excused":
		o.Excused = true
	default:
		points, err := strconv.ParseFloat(r.Mark, 64)
		if err != nil || !plainNumber.MatchString(r.Mark) || !isPoints(points, a.Points) {
			return o, badTerm("mark", "%q is not a mark for %s. Give a number from 0 to %s with at most two decimal places.",
				styled.Shorten(r.Mark, 20), a.Title(), FormatPoints(a.Points)).withAdvice("Or give excused, or auto.")
		}
		o.Points = &points
	}
	o.Comment, err = cleanText(r.Comment, "A comment", maxComment)
	return o, blame("comment", err)
}
