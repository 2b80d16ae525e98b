package account

import (
	"context"
	"slices"

	"warren/internal/app/access"
	"warren/internal/text/safe"
)

// MayDelete returns an error unless a teacher may delete a player. A
// teacher who is not an administrator must own every class that the player is or was in, and reach
// every class that is assigned one of the player's levels.
func (s *Service) MayDelete(ctx context.Context, actor access.Actor, who access.Identity) error {
	if err := actor.MayTeachPlayer(who.ID); err != nil || actor.IsAdministrator() {
		return err
	}
	if shared, err := s.store.IsInAnotherOwnersClass(ctx, who.ID, actor.ID); err != nil {
		return err
	} else if shared {
		return safe.Errorf("%s has a record in another teacher's class, so only an administrator can do that.", who.Name)
	}
	assigned, err := s.store.AssignedLevelsOf(ctx, who.ID)
	for _, a := range assigned {
		if !slices.ContainsFunc(actor.OwnClasses(), func(c access.Class) bool { return c.Name == a.Class }) {
			return safe.Errorf("%s is assigned to another teacher's class, so only an administrator can do that.", a.Level)
		}
	}
	return err
}
