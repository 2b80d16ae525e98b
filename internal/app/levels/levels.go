// Package levels decides which levels a player may see and play.
//
// Most levels are open to everyone. Those in the held folder are visible only to
// teachers, and to students who have been assigned them. A task name such as
// task:3fa9c2 gives a student their generated level for an assignment.
package levels

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

const heldFolder = "held/"

// A Service offers the levels of one library. It is safe for concurrent use.
type Service struct {
	library *catalog.Library
	school  *school.Service
	log     *slog.Logger
}

// New returns the service.
func New(library *catalog.Library, classes *school.Service, log *slog.Logger) *Service {
	return &Service{library: library, school: classes, log: log}
}

// List returns the levels that the actor may see. The caller must not change the slice.
func (s *Service) List(ctx context.Context, actor access.Actor) []catalog.Entry {
	all, visible := s.library.Levels(), s.visibleTo(ctx, actor)
	hidden := func(entry catalog.Entry) bool { return !visible(entry.Name) }
	if !slices.ContainsFunc(all, hidden) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), hidden)
}

// Find returns the level that the actor means by a name. If kind is not empty,
// the level must be of that game. No error mentions a level that they may not see.
func (s *Service) Find(ctx context.Context, actor access.Actor, name string, kind games.Kind) (catalog.Entry, error) {
	if err := actor.MayPlay(); err != nil {
		return catalog.Entry{}, err
	}
	task := strings.ToLower(strings.Trim(name, `"' `))
	if !school.IsTaskName(task) {
		return s.library.FindAmong(name, kind, s.visibleTo(ctx, actor))
	}
	entry, err := s.school.TaskLevel(ctx, actor, task)
	if err == nil && kind != "" && entry.Level.Kind() != kind {
		return catalog.Entry{}, safe.Errorf("%s is a %s, not a %s.", task, entry.Level.Kind(), kind)
	}
	return entry, err
}

// visibleTo returns a function that reports whether the actor may see a level. That
// function reads the actor's assignments at most once, when it first meets a held
// level. If they cannot be read, all held levels stay hidden.
func (s *Service) visibleTo(ctx context.Context, actor access.Actor) func(name string) bool {
	assigned := sync.OnceValue(func() []string {
		names, err := s.school.AssignedNames(ctx, actor)
		if err != nil && ctx.Err() == nil {
			s.log.Error("cannot read tasks", "player", actor.Name, "cause", err)
		}
		return names
	})
	return func(name string) bool {
		held := strings.HasPrefix(strings.ToLower(name), heldFolder)
		return !held || actor.IsTeacher() || slices.Contains(assigned(), name)
	}
}

// Problems lists the level files that do not load, with the reasons. Only teachers
// may see them, because a reason can quote a file that was not meant for players.
func (s *Service) Problems(actor access.Actor) ([]catalog.Report, error) {
	if err := actor.MayTeach(); err != nil {
		return nil, err
	}
	return s.library.Problems(), nil
}
