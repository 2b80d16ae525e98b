package school

import (
	"context"
	"errors"
	"slices"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school/roster"
	"warren/internal/fair"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	// wrongCodeWait delays the refusal of a wrong enrol code, to slow down guessing.
	wrongCodeWait = time.Second
	// maxEnrolled is the size at which a class stops accepting its code. A teacher can
	// still add students.
	maxEnrolled = roster.MaxStudents
)

var (
	// connectionPace allows for one student in several classes, or a few at one computer.
	connectionPace = fair.NewPace(fair.Every(time.Minute, 8))
	// classRate allows for a whole lecture hall at once.
	classRate = fair.Rate{PerSecond: 2, Burst: 300}
)

const errEnrollingTooFast = safe.Error("There have been too many enrolments just now. Wait a minute, and try again.")

// An Enrolment is the result of enrolling.
type Enrolment struct {
	ClassName string
	// Already is true if the player was in the class before.
	Already bool
}

// Enrol puts the actor into the class that has an enrol code.
func (s *Service) Enrol(ctx context.Context, actor access.Actor, code string) (Enrolment, error) {
	if !actor.Named {
		return Enrolment{}, safe.Error("You need a name to join a class. Type name NAME, or login NAME PASS, and then enrol.")
	}
	class, err := s.store.ClassByCode(ctx, normaliseEnrolCode(code))
	switch {
	case errors.Is(err, store.ErrNotFound):
		fair.Penalise(ctx, wrongCodeWait)
		return Enrolment{}, safe.Error("No class has that code. Check it with your teacher.")
	case err != nil:
		return Enrolment{}, err
	case slices.Contains(actor.ClassIDs(), class.ID):
		return Enrolment{ClassName: class.Name, Already: true}, nil
	case class.Archived:
		return Enrolment{}, safe.Errorf("%s has ended. Ask your teacher for this year's code.", class.Name)
	case class.NoEnrol:
		return Enrolment{}, safe.Errorf("Enrolment in %s is turned off. Ask your teacher to add you.", class.Name)
	}

	added := false
	err = connectionPace.Try(ctx, errEnrollingTooFast, func() error {
		return fair.Try(s.enrolments.Of(class.ID), errEnrollingTooFast, func() (err error) {
			added, err = s.store.Enrol(ctx, class.ID, actor.ID, maxEnrolled)
			return err
		})
	})
	if errors.Is(err, store.ErrClassFull) {
		err = safe.Errorf("%s is full, with %d students. Ask your teacher to add you.", class.Name, maxEnrolled)
	}
	if err != nil {
		return Enrolment{}, err
	}
	if added { // the player may have other connections
		s.presence.Send(ctx, presence.Order{Kind: presence.Reload, PlayerIDs: []string{actor.ID}})
	}
	return Enrolment{ClassName: class.Name, Already: !added}, nil
}

// SetEnrolment lets students join a class with its code, or stops them.
func (s *Service) SetEnrolment(ctx context.Context, actor access.Actor, class Class, on bool) error {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return err
	}
	return s.store.SetClassEnrolment(ctx, class.ID, on)
}
