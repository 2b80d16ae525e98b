package school

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// PreviewImport is like [Service.PreviewUpload], for a roster in the classes folder.
func (s *Service) PreviewImport(ctx context.Context, actor access.Actor, class Class, file string) (Import, error) {
	upload, err := s.readRoster(ctx, actor, class, file)
	if err != nil {
		return Import{}, err
	}
	return s.PreviewUpload(ctx, actor, class, upload)
}

// ImportRoster is like [Service.ImportUpload], for a roster in the classes folder.
func (s *Service) ImportRoster(ctx context.Context, actor access.Actor, class Class, file string) (Import, error) {
	upload, err := s.readRoster(ctx, actor, class, file)
	if err != nil {
		return Import{}, err
	}
	return s.ImportUpload(ctx, actor, class, upload)
}

func (s *Service) readRoster(ctx context.Context, actor access.Actor, class Class, file string) (games.File, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return games.File{}, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return games.File{}, err
	}
	defer folder.Close()
	return readUpload(folder, actor, file)
}

// PreviewUpload returns what [Service.ImportUpload] would do, and changes nothing. The slips have no passes.
func (s *Service) PreviewUpload(ctx context.Context, actor access.Actor, class Class, upload games.File) (Import, error) {
	plan, err := s.planImport(ctx, actor, class, upload)
	return plan.Import, err
}

// Digest is the same for two previews of a roster if they would make the same changes.
func (result Import) Digest() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, result.Counts(), result.Slips, result.Joined, result.Differences)))
}

// ImportUpload puts a roster's students in the class. It makes a player for each whom it does not
// recognise. It makes all of the changes or none.
func (s *Service) ImportUpload(ctx context.Context, actor access.Actor, class Class, upload games.File) (Import, error) {
	plan, err := s.planImport(ctx, actor, class, upload)
	if err != nil {
		return Import{}, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return Import{}, err
	}
	defer folder.Close()
	for i := range plan.Slips {
		if plan.Slips[i].Pass, plan.changes.New[i].PassHash, err = s.accounts.NewPass(ctx); err != nil {
			return Import{}, err
		}
	}
	if err := s.store.ImportRoster(ctx, class.ID, plan.changes); errors.Is(err, store.ErrClassChanged) {
		return Import{}, safe.Error("Somebody joined, left or took a name just then. Nothing was imported: please try again.")
	} else if err != nil {
		return Import{}, err
	}
	s.noteRoster(ctx, class, upload)
	if len(plan.Joined) > 0 {
		order := presence.Order{Kind: presence.Reload}
		for _, joined := range plan.Joined {
			order.PlayerIDs = append(order.PlayerIDs, joined.PlayerID)
		}
		s.presence.Send(ctx, order)
	}
	plan.Handout = s.newHandout(folder, class, plan.Slips)
	return plan.Import, nil
}

// planImport works out what a roster would change. It writes nothing.
func (s *Service) planImport(ctx context.Context, actor access.Actor, class Class, upload games.File) (importPlan, error) {
	members, err := s.Students(ctx, actor, class)
	if err != nil {
		return importPlan{}, err
	}
	list, err := roster.Read(upload)
	if err != nil {
		return importPlan{}, safe.Errorf("%v. Nothing was imported.", err)
	}
	known, err := s.knownTo(ctx, actor)
	if err != nil {
		return importPlan{}, err
	}
	return newImportPlan(ctx, newNamer(s.store), class, members, known, list)
}
