package school

import (
	"context"
	"errors"

	"warren/internal/app/access"
	"warren/internal/app/school/roster"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// An Import is the result of importing a roster.
type Import struct {
	// Handout has a slip for each new student.
	Handout
	// Existing counts the roster's students who were in the class already, and
	// Corrected those of them whose real name or ID was updated.
	Existing, Corrected int
	// SkippedLines are the numbers of the lines that held titles, totals or repeats.
	SkippedLines []int
}

// ImportRoster reads a roster from the classes folder, and makes a player for
// each student who is not yet in the class. It makes all of the changes or none.
func (s *Service) ImportRoster(ctx context.Context, actor access.Actor, class Class, file string) (Import, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return Import{}, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return Import{}, err
	}
	defer folder.Close()
	upload, err := readUpload(folder, actor, file)
	if err != nil {
		return Import{}, err
	}
	list, err := roster.Read(upload)
	if err != nil {
		return Import{}, safe.Errorf("%v. Nothing was imported.", err)
	}
	changes, slips, err := s.planImport(ctx, class, list.Students)
	if err != nil {
		return Import{}, err
	}
	if err := s.store.ImportRoster(ctx, class.ID, changes); errors.Is(err, store.ErrClassChanged) {
		return Import{}, safe.Error("Somebody joined or took a name just then. Nothing was imported: please try again.")
	} else if err != nil {
		return Import{}, err
	}
	s.noteRoster(ctx, class, upload)
	return Import{
		Handout:  s.newHandout(folder, class, slips),
		Existing: len(list.Students) - len(slips), Corrected: len(changes.Corrected), SkippedLines: list.Skipped,
	}, nil
}

// planImport works out what a roster would change, and gives each new student a
// name and a pass. It writes nothing.
func (s *Service) planImport(ctx context.Context, class Class, listed []roster.Student) (store.RosterChanges, []Slip, error) {
	members, err := s.store.Students(ctx, class.ID)
	if err != nil {
		return store.RosterChanges{}, nil, err
	}
	newcomers, corrected, err := matchStudents(listed, members)
	if err != nil {
		return store.RosterChanges{}, nil, err
	}
	changes := store.RosterChanges{ExpectedSize: len(members), Corrected: corrected}
	var slips []Slip
	names := newNamer(s.store)
	for _, student := range newcomers {
		name, err := names.next(ctx, student.Name)
		if err != nil {
			return store.RosterChanges{}, nil, err
		}
		pass, hash, err := s.accounts.NewPass(ctx)
		if err != nil {
			return store.RosterChanges{}, nil, err
		}
		slips = append(slips, Slip{student.Name, student.ID, name.Text, pass})
		changes.New = append(changes.New, store.NewStudent{
			PlayerID: attempt.NewID(), Name: name, PassHash: hash, RealName: student.Name, StudentID: student.ID,
		})
	}
	return changes, slips, nil
}
