package moderation

import (
	"context"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school"
)

// Pause stops play and the clocks for a class, or for [Everyone].
func (s *Service) Pause(ctx context.Context, actor access.Actor, class school.Class) error {
	return s.setSwitch(ctx, actor, presence.Paused+class.ID, true)
}

// Unpause ends a class's pause. For [Everyone], it ends all pauses. It reports
// whether the class still cannot play, because the whole server is paused.
func (s *Service) Unpause(ctx context.Context, actor access.Actor, class school.Class) (stillPaused bool, err error) {
	if class == Everyone {
		return false, s.unpauseAll(ctx, actor)
	}
	err = s.setSwitch(ctx, actor, presence.Paused+class.ID, false)
	return s.presence.IsOn(presence.Paused), err
}

func (s *Service) unpauseAll(ctx context.Context, actor access.Actor) error {
	if err := actor.MayTeach(); err != nil {
		return err
	}
	switches, err := s.store.Switches(ctx)
	for _, name := range switches {
		if err == nil && strings.HasPrefix(name, presence.Paused) {
			err = s.setSwitch(ctx, actor, name, false)
		}
	}
	return err
}

// SetClosed closes the server to players who are in no class, or opens it again.
func (s *Service) SetClosed(ctx context.Context, actor access.Actor, closed bool) error {
	return s.setSwitch(ctx, actor, presence.Closed, closed)
}

func (s *Service) setSwitch(ctx context.Context, actor access.Actor, name string, on bool) error {
	if err := actor.MayTeach(); err != nil {
		return err
	}
	if err := s.store.SetSwitch(ctx, name, on); err != nil {
		return err
	}
	switches, err := s.store.Switches(ctx)
	if err != nil {
		return err
	}
	s.presence.Send(ctx, presence.Order{Kind: presence.Switch, Switches: switches})
	return nil
}
