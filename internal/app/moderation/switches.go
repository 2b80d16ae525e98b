package moderation

import (
	"cmp"
	"context"
	"errors"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// ErrNotSavedYet is a warning, which a method returns after it has carried out an order that
// it could not save. The method's other results are valid.
const ErrNotSavedYet = safe.Error("That is in force, but it is not saved yet: the server cannot write its records. " +
	"It will keep trying. If the server restarts first, give the order again.")

// saveOutcome interprets the error from saving an order. It reports whether the order is to be
// carried out, and returns the error for the teacher, which is [ErrNotSavedYet] if the store
// has deferred the write.
func saveOutcome(saveErr error) (inForce bool, err error) {
	if errors.Is(saveErr, store.ErrDeferred) {
		return true, ErrNotSavedYet
	}
	return saveErr == nil, saveErr
}

// Pause stops play and the clocks for a class, or for [Everyone].
func (s *Service) Pause(ctx context.Context, actor access.Actor, class school.Class) error {
	classIDs, err := audience(actor, class)
	if err != nil {
		return err
	}
	return s.setSwitches(ctx, true, pauseSwitches(classIDs)...)
}

// pauseSwitches names the switches that pause an [audience].
func pauseSwitches(classIDs []string) (names []string) {
	if len(classIDs) == 0 {
		return []string{presence.Paused}
	}
	for _, id := range classIDs {
		names = append(names, presence.Paused+id)
	}
	return names
}

// Unpause ends a class's pause. For [Everyone], it ends all that the actor may end. It returns
// the pauses that still hold some of the class: that of the whole server, and those of its students'
// other classes.
func (s *Service) Unpause(ctx context.Context, actor access.Actor, class school.Class) (remaining Pauses, err error) {
	classIDs, err := audience(actor, class)
	if err != nil {
		return Pauses{}, err
	} else if len(classIDs) == 0 {
		return Pauses{}, s.unpauseAll(ctx)
	}
	warning := s.setSwitches(ctx, false, pauseSwitches(classIDs)...)
	if warning != nil && !errors.Is(warning, ErrNotSavedYet) {
		return Pauses{}, warning
	}
	remaining, err = s.pausesHolding(ctx, actor, classIDs)
	return remaining, cmp.Or(err, warning)
}

func (s *Service) unpauseAll(ctx context.Context) error {
	if err := s.setSwitches(ctx, false, s.presence.Pauses()...); err != nil {
		return err
	}
	// That also read the database, which may have a pause that this node had not heard of.
	if missed := s.presence.Pauses(); len(missed) > 0 {
		return s.setSwitches(ctx, false, missed...)
	}
	return nil
}

// SetClosed closes the server to players who are in no class, or opens it again.
func (s *Service) SetClosed(ctx context.Context, actor access.Actor, closed bool) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	return s.setSwitches(ctx, closed, presence.Closed)
}

// SetReach chooses whom players meet.
func (s *Service) SetReach(ctx context.Context, actor access.Actor, chosen presence.Reach) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	warning := s.setSwitches(ctx, true, string(chosen))
	if warning != nil && !errors.Is(warning, ErrNotSavedYet) {
		return warning
	}
	var others []string
	for _, reach := range presence.Reaches {
		if reach != chosen {
			others = append(others, string(reach))
		}
	}
	return cmp.Or(s.setSwitches(ctx, false, others...), warning)
}

// setSwitches changes the switches on every node and then saves them, so that the order takes
// effect at once even if the database is slow or down.
func (s *Service) setSwitches(ctx context.Context, on bool, names ...string) error {
	s.presence.SetSwitches(ctx, names, on)
	var warning error
	for _, name := range names {
		inForce, err := saveOutcome(s.store.SetSwitch(ctx, name, on))
		if !inForce {
			return err
		}
		if err != nil {
			s.store.FollowSwitch(name, func() bool { return s.presence.IsOn(name) })
			warning = err
		}
	}
	if warning == nil {
		s.presence.SwitchesSaved(ctx, names, on, func() ([]string, error) { return s.store.Switches(ctx) })
	}
	return warning
}
