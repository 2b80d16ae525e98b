package publishing

import (
	"context"
	"errors"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/shelf"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// NoteLook records that the actor is about to play a level, or be in a room with it, if they are a teacher and it is
// a published one. [Service.Approve] then knows which version they have seen.
func (s *Service) NoteLook(ctx context.Context, actor access.Actor, entry catalog.Entry) {
	if level, found := s.options.Shelf.Find(entry.Name); found {
		level.Hash = entry.Hash
		s.noteLook(ctx, actor, level)
	}
}

func (s *Service) noteLook(ctx context.Context, actor access.Actor, level shelf.Level) {
	if !actor.IsTeacher() {
		return
	}
	if err := s.options.Store.NoteLook(ctx, actor.ID, level.PublishedID, level.Hash); err != nil {
		s.options.Log.Warn("cannot record which version of a level a teacher saw", "name", level.Name, "cause", err)
	}
}

// ErrOtherVersion is wrapped by the refusal to approve a version that a level no longer has.
var ErrOtherVersion = errors.New("the level has another version")

// Approve lists a level for everyone. If version is not empty, the level must have that version. If
// it is empty, the level must not have changed since the teacher last played it, read it or was in its room.
func (s *Service) Approve(ctx context.Context, actor access.Actor, name, version string) (Level, error) {
	level, err := s.findToReview(actor, name)
	if err != nil {
		return Level{}, err
	}
	current := describe(level, s.options.Shelf.Opener()).Version
	if version == "" {
		seen, err := s.options.Store.LastLook(ctx, actor.ID, level.PublishedID)
		if err != nil {
			return Level{}, err
		}
		if seen != "" && seen != level.Hash {
			return Level{}, safe.Errorf("%s has changed since you looked at it. Play it again, or read it with: published %[1]s", level.Name)
		}
	} else if !strings.EqualFold(version, current) {
		return Level{}, errors.Join(safe.Errorf("That is not the version that %s has now. Play it again, or read it with: published %[1]s", level.Name), ErrOtherVersion)
	}
	return s.review(ctx, actor, level, store.Approved)
}

// Reject withdraws a level from everyone but its author and teachers, and closes any room that has it.
func (s *Service) Reject(ctx context.Context, actor access.Actor, name string) (Level, error) {
	level, err := s.findToReview(actor, name)
	if err != nil {
		return Level{}, err
	}
	if !actor.IsAdministrator() {
		assigned, err := s.options.Store.LevelsOfOtherTeachers(ctx, actor.ID)
		if err != nil {
			return Level{}, err
		} else if slices.Contains(assigned, level.Name) {
			return Level{}, safe.Errorf("%s is assigned to another teacher's class, so only an administrator can reject it.", level.Name)
		}
	}
	return s.review(ctx, actor, level, store.Rejected)
}

func (s *Service) findToReview(actor access.Actor, name string) (shelf.Level, error) {
	if err := actor.MayTeach(); err != nil {
		return shelf.Level{}, err
	}
	return s.find(actor, name)
}

func (s *Service) review(ctx context.Context, actor access.Actor, level shelf.Level, review store.Review) (Level, error) {
	err := s.options.Store.SetReview(ctx, actor.ID, level.PublishedID, level.Hash, review)
	s.options.Shelf.Changed() // after a refusal too, since this node's copy was then out of date
	if errors.Is(err, store.ErrNotFound) {
		return Level{}, errJustChanged
	} else if err != nil {
		return Level{}, err
	}
	if review == store.Approved {
		s.tellRooms(level, room.LevelApproved)
		s.tellAuthor(ctx, level, "A teacher has approved "+level.Name+". Everyone can play it now.")
	} else {
		s.tellRooms(level, room.LevelWithdrawn)
		s.tellAuthor(ctx, level, "A teacher has rejected "+level.Name+". You can change it, and publish it again.")
	}
	level.Review = review
	described := describe(level, s.options.Shelf.Opener())
	s.options.Log.Info("level "+string(review), "teacher", actor.Teacher, "name", level.Name, "version", described.Version)
	return described, nil
}

// tellRooms lets the rooms that have a level know what has been done to it.
func (s *Service) tellRooms(level shelf.Level, kind room.RulingKind) {
	s.options.Rooms.Apply(room.Ruling{PlayerID: level.AuthorID, Kind: kind, LevelKey: level.Key, Hash: level.Hash})
}

func (s *Service) tellAuthor(ctx context.Context, level shelf.Level, message string) {
	s.options.Presence.Send(ctx, presence.Order{Kind: presence.Tell, PlayerIDs: []string{level.AuthorID}, Text: message})
}
