package school

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// PreviewImport returns what [Service.ImportRoster] would do, and changes nothing. The slips have no passes.
func (s *Service) PreviewImport(ctx context.Context, actor access.Actor, class Class, file string) (Import, error) {
	plan, err := s.planImport(ctx, actor, class, file)
	return plan.Import, err
}

// ImportRoster reads a roster from the classes folder, and puts its students in the class. It makes
// a player for each whom it does not recognise. It makes all of the changes or none.
func (s *Service) ImportRoster(ctx context.Context, actor access.Actor, class Class, file string) (Import, error) {
	plan, err := s.planImport(ctx, actor, class, file)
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

// readRoster reads a file in the classes folder. The name may be in quotes, and
// may begin with classes/, as it does in SFTP.
func readRoster(folder *os.Root, typed string) (roster.Roster, error) {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.Trim(typed, `"'`), "/"), "classes/")
	if info, err := folder.Stat(name); err != nil || !info.Mode().IsRegular() {
		return roster.Roster{}, safe.Errorf("There is no file %q in the classes folder. Put it there with scp or sftp.", styled.Shorten(name, 60))
	}
	file, err := folder.Open(name)
	if err != nil {
		return roster.Roster{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, games.MaxFileSize+1))
	if err != nil {
		return roster.Roster{}, err
	}
	list, err := roster.Read(games.File{Name: name, Data: data})
	if err != nil {
		return roster.Roster{}, safe.Errorf("%v. Nothing was imported.", err)
	}
	return list, nil
}

// planImport works out what a roster would change. It writes nothing.
func (s *Service) planImport(ctx context.Context, actor access.Actor, class Class, file string) (importPlan, error) {
	members, err := s.Students(ctx, actor, class)
	if err != nil {
		return importPlan{}, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return importPlan{}, err
	}
	defer folder.Close()
	list, err := readRoster(folder, file)
	if err != nil {
		return importPlan{}, err
	}
	known, err := s.knownTo(ctx, actor)
	if err != nil {
		return importPlan{}, err
	}
	return newImportPlan(ctx, newNamer(s.store), class, members, known, list)
}
