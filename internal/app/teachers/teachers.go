// Package teachers knows who the teachers are, logs them in, and gives each their rights.
//
// A teacher is listed in the teachers file by an SSH key, or is stored in the database because they
// accepted an invitation. A [List] joins the two. Whichever kind a teacher is, their keys are
// in the file, so that they work while the database is down, and their pass is in the database.
package teachers

import (
	"context"
	"log/slog"
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/fair"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	errNoSuchTeacher     = safe.Error("That person is no longer a teacher.")
	errLastAdministrator = safe.Error("The server needs its last administrator. Make someone else an administrator first.")
	removedNotice        = "An administrator has removed you from this server's teachers."
)

// A Service looks after teachers' invitations, passes, log-ins and keys. It is safe for concurrent use.
type Service struct {
	list     *List
	store    *store.Store
	rights   *Rights
	presence *presence.Registry
	guesses  *fair.Queue
	failures *fair.FailureLog
}

// New returns the service for a list of teachers.
func New(list *List, rights *Rights, registry *presence.Registry, log *slog.Logger) *Service {
	return &Service{
		list: list, store: list.store, rights: rights, presence: registry, failures: fair.NewFailureLog(log),
		guesses: fair.NewQueue(fair.QueueOptions{Workers: guessesAtOnce, MaxWaiting: maxWaitingGuesses}),
	}
}

// IsEmpty reports whether the server is waiting for its first teacher.
func (s *Service) IsEmpty() bool { return s.list.IsEmpty() }

// A Summary is a teacher, with their ways of logging in.
type Summary struct {
	Teacher
	HasPass bool
	Keys    []Key
}

// Summaries lists all the teachers, for an administrator.
func (s *Service) Summaries(ctx context.Context, actor access.Actor) ([]Summary, error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	return s.summaries(ctx)
}

// OwnSummary returns the teacher who is asking.
func (s *Service) OwnSummary(ctx context.Context, actor access.Actor) (Summary, error) {
	if err := actor.MayTeach(); err != nil {
		return Summary{}, err
	}
	all, err := s.summaries(ctx)
	if err != nil {
		return Summary{}, err
	}
	at := slices.IndexFunc(all, func(each Summary) bool { return each.ActorID() == actor.ID })
	if at < 0 {
		return Summary{}, access.ErrNotTeacher
	}
	return all[at], nil
}

func (s *Service) summaries(ctx context.Context) (all []Summary, err error) {
	listed, err := s.list.current(ctx)
	if err != nil {
		return nil, err
	}
	withPasses, err := s.store.TeachersWithPasses(ctx)
	if err != nil {
		return nil, err
	}
	for _, teacher := range listed.teachers {
		all = append(all, Summary{Teacher: teacher, HasPass: slices.Contains(withPasses, teacher.ID), Keys: listed.keysOf(teacher)})
	}
	return all, nil
}

// findForAdministrator returns the teacher who has a name, and all the teachers.
func (s *Service) findForAdministrator(ctx context.Context, actor access.Actor, name string) (Teacher, staff, error) {
	if err := actor.MayAdminister(); err != nil {
		return Teacher{}, staff{}, err
	}
	listed, err := s.list.current(ctx)
	if err != nil {
		return Teacher{}, staff{}, err
	}
	teacher, found := listed.named(name)
	if !found {
		return Teacher{}, staff{}, errNoSuchTeacher
	}
	return teacher, listed, nil
}

// CheckRole returns the teacher whom [Service.SetAdministrator] would change, or the error that it would give.
func (s *Service) CheckRole(ctx context.Context, actor access.Actor, name string, administrator bool) (Teacher, error) {
	teacher, listed, err := s.findForAdministrator(ctx, actor, name)
	if err == nil && !administrator && !listed.hasAdministratorBesides(teacher) {
		return Teacher{}, errLastAdministrator
	}
	return teacher, err
}

// SetAdministrator makes a teacher an administrator, or limits them to their own and shared classes.
func (s *Service) SetAdministrator(ctx context.Context, actor access.Actor, name string, administrator bool) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	return s.list.locked(func() error {
		teacher, err := s.CheckRole(ctx, actor, name, administrator)
		if err != nil {
			return err
		}
		teacher.OwnClassesOnly = !administrator
		// The file goes first, because every node sees a change to it at once.
		err = s.list.edit(func(file *draft) error {
			file.rewriteLines(teacher)
			return nil
		})
		if err != nil {
			return err
		}
		return s.store.SetTeacherRole(ctx, teacher.ID, teacher.OwnClassesOnly)
	})
}

// CheckRemove returns the teacher whom [Service.Remove] would remove, or the error that it would give.
func (s *Service) CheckRemove(ctx context.Context, actor access.Actor, name string) (Teacher, error) {
	return s.CheckRole(ctx, actor, name, false) // either way, they are an administrator no more
}

// Remove deletes a teacher with their pass and keys, and ends their log-ins and SSH sessions. Their classes stay.
func (s *Service) Remove(ctx context.Context, actor access.Actor, name string) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	return s.list.locked(func() error {
		teacher, err := s.CheckRemove(ctx, actor, name)
		if err != nil {
			return err
		}
		// The keys go first. If the database then fails, the teacher is still listed, and can be removed again.
		err = s.list.edit(func(file *draft) error {
			file.deleteTeacher(teacher)
			return nil
		})
		if err != nil {
			return err
		}
		s.presence.Send(ctx, presence.Order{Kind: presence.Dismiss, PlayerIDs: []string{teacher.ActorID()}, Text: removedNotice})
		return s.store.DeleteTeacher(ctx, teacher.ID)
	})
}
