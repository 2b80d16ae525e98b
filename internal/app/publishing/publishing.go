// Package publishing is the service with which players publish levels of their own, and teachers
// approve or reject them. Package levels decides who may then see each one.
package publishing

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/shelf"
	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// Options are what a [Service] is built from.
type Options struct {
	Store    *store.Store
	Shelf    *shelf.Shelf
	Library  *catalog.Library
	Accounts *account.Service
	Presence *presence.Registry
	Rooms    *room.Hub
	Log      *slog.Logger
}

// A Service changes the published levels. It is safe for concurrent use.
type Service struct {
	options            Options
	checking, drafting *fair.Queue
	// The limiters are by player.
	changes, newBytes, notices, reads, drafts fair.Limiters
}

// New returns the service.
func New(options Options) *Service {
	return &Service{
		options: options, checking: fair.NewQueue(checkingLimits), drafting: fair.NewQueue(draftLimits),
		changes: fair.NewLimiters(changeRate), newBytes: fair.NewLimiters(newBytesRate),
		notices: fair.NewLimiters(noticeRate), reads: fair.NewLimiters(readRate), drafts: fair.NewLimiters(draftRate),
	}
}

// A State says who may play a published level.
type State string

// The states. Only the author and teachers may play a level that is waiting or rejected.
const (
	Waiting  = State(store.Waiting)
	Approved = State(store.Approved)
	Rejected = State(store.Rejected)
	// Listed is for a level that needs no approval, because the server has no teacher.
	Listed State = "listed"
)

// A Level describes a published level. Scripts read it as JSON.
type Level struct {
	Name   string `json:"name"`
	Author string `json:"author"`
	// Game is empty if the server can no longer read the level.
	Game  string `json:"game"`
	State State  `json:"state"`
	// Version changes whenever the level does.
	Version   string    `json:"version"`
	Bytes     int       `json:"bytes"`
	Published time.Time `json:"published"`
}

// versionLength is how much of a level's hash is shown as its version.
const versionLength = 12

func describe(l shelf.Level, isOpen func(shelf.Level) bool) Level {
	level := Level{
		Name: l.Name, Author: l.Author, State: State(l.Review), Version: l.Hash[:min(len(l.Hash), versionLength)],
		Bytes: l.Size, Published: l.Updated.Truncate(time.Second),
	}
	if l.Level != nil {
		level.Game = string(l.Level.Kind())
	}
	if level.State == Waiting && isOpen(l) {
		level.State = Listed
	}
	return level
}

func mayManage(actor access.Actor) error {
	if actor.IsTeacher() {
		return nil
	}
	return actor.MayEditAccount()
}

// manages reports whether the actor is a level's author, or a teacher who reaches them.
func manages(actor access.Actor, level shelf.Level) bool {
	return access.MaySeeUnapproved(level.AuthorID, actor.ID, actor.ReachesPlayer(level.AuthorID))
}

// List returns an author's own levels, or those of a teacher's students. Those that are waiting come
// last, where a long list leaves them in view.
func (s *Service) List(actor access.Actor) ([]Level, error) {
	if err := mayManage(actor); err != nil {
		return nil, err
	}
	var settled, waiting []Level
	isOpen := s.options.Shelf.Opener()
	for _, l := range s.options.Shelf.Levels() {
		if !manages(actor, l) {
			continue
		}
		if level := describe(l, isOpen); level.State == Waiting {
			waiting = append(waiting, level)
		} else {
			settled = append(settled, level)
		}
	}
	return append(settled, waiting...), nil
}

// CountWaiting returns the number of levels that wait for a teacher's decision.
func (s *Service) CountWaiting(actor access.Actor) (count int, err error) {
	if err := actor.MayTeach(); err != nil {
		return 0, err
	}
	for _, level := range s.options.Shelf.Levels() {
		if level.Review == store.Waiting && manages(actor, level) {
			count++
		}
	}
	return count, nil
}

const errNoSuchLevel = safe.Error("There is no published level with that name. Type published to list them.")

// find returns one of the levels that [Service.List] would. An author may leave out its folder.
func (s *Service) find(actor access.Actor, name string) (shelf.Level, error) {
	if err := mayManage(actor); err != nil {
		return shelf.Level{}, err
	}
	if level, found := s.options.Shelf.Find(name); found && manages(actor, level) {
		return level, nil
	}
	own := store.PublishedID{AuthorID: actor.ID, Key: catalog.NameKey(s.options.Library.Games().NameOfFile(name))}
	levels := s.options.Shelf.Levels()
	if at := slices.IndexFunc(levels, func(l shelf.Level) bool { return l.PublishedID == own }); at >= 0 {
		return levels[at], nil
	}
	return shelf.Level{}, errNoSuchLevel
}

const errJustChanged = safe.Error("That level has just been changed or deleted. Type published to see it as it is now.")

// Source returns the lines of a level's file, for its author or a teacher.
func (s *Service) Source(ctx context.Context, actor access.Actor, name string) ([]string, error) {
	level, err := s.find(actor, name)
	if err != nil {
		return nil, err
	}
	if err := fair.Wait(ctx, s.reads.Of(actor.ID), level.Size); err != nil {
		return nil, err
	}
	source, err := s.options.Store.PublishedSource(ctx, level.PublishedID, level.Hash)
	if errors.Is(err, store.ErrNotFound) {
		return nil, errJustChanged
	} else if err != nil {
		return nil, err
	}
	s.noteLook(ctx, actor, level)
	return strings.Split(source, "\n"), nil
}

// Unpublish deletes a level, for its author or a teacher, and closes its rooms. It returns the full name.
func (s *Service) Unpublish(ctx context.Context, actor access.Actor, name string) (string, error) {
	level, err := s.find(actor, name)
	if err != nil {
		return "", err
	}
	switch err := s.options.Store.Unpublish(ctx, level.PublishedID); {
	case errors.Is(err, store.ErrAssigned):
		return "", assignedError(level.Name)
	case errors.Is(err, store.ErrNotFound):
		return "", errJustChanged
	case err != nil:
		return "", err
	}
	s.options.Shelf.Changed()
	s.tellRooms(level, room.LevelWithdrawn)
	if actor.IsTeacher() {
		s.tellAuthor(ctx, level, "A teacher has deleted "+level.Name+".")
	}
	return level.Name, nil
}

func assignedError(name string) error {
	return safe.Errorf("%s is assigned to a class, so it cannot be changed or deleted until a teacher withdraws that.", name)
}
