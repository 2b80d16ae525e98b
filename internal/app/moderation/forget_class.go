package moderation

import (
	"context"
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/school"
)

// A ForgottenClass is the result of [Service.ForgetClass].
type ForgottenClass struct {
	// Players counts the players who were deleted, and Files names the files.
	Players int
	Files   []string
	// Kept names the students whom another class still needs.
	Kept []string
}

// CountToForget returns the number of players that [Service.ForgetClass] would delete.
func (s *Service) CountToForget(ctx context.Context, actor access.Actor, class school.Class) (int, error) {
	if err := actor.MayOwnClass(class.ID, class.OwnerID); err != nil {
		return 0, err
	}
	return s.store.CountPlayersOnlyIn(ctx, class.ID)
}

// ForgetClass deletes a class with its marks, files and chat, and forgets its present and former
// students whom no other class needs. It is for the class's owner or an administrator. The class
// itself goes last, so after a failure the same call finishes the work.
func (s *Service) ForgetClass(ctx context.Context, actor access.Actor, class school.Class) (result ForgottenClass, err error) {
	if result.Files, err = s.school.DeleteFiles(ctx, actor, class); err != nil { // it checks the actor's rights
		return result, err
	}
	players, err := s.store.PlayersOfClass(ctx, class.ID)
	if err != nil {
		return result, err
	}
	deleted, err := s.store.DeletePlayersOnlyIn(ctx, class.ID, players)
	s.dismissDeleted(ctx, deleted...)
	if result.Players = len(deleted); err != nil {
		return result, err
	}
	for _, player := range players {
		if !slices.Contains(deleted, player.ID) {
			result.Kept = append(result.Kept, player.Name)
		}
	}
	if err := s.store.DeleteClassChat(ctx, class.ID); err != nil {
		return result, err
	}
	return result, s.school.DeleteClass(ctx, actor, class)
}
