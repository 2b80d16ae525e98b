package publishing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// The most that one player may have published.
const (
	MaxLevels = 20
	MaxBytes  = 1 << 20
)

const maxDailyBytes = 4 << 20

var (
	playerQuota = store.Quota{Levels: MaxLevels, Bytes: MaxBytes}
	// serverQuota bounds the memory of every node, since anyone can take more names.
	serverQuota = store.Quota{Levels: 5000, Bytes: 64 << 20}

	// changeRate limits each player's tries, whether or not their files load.
	changeRate = fair.Every(5*time.Second, 3*MaxLevels)
	// newBytesRate limits the stored forms of each player's new versions. Any version that is
	// played stays in the database with its games, where the quotas do not count it.
	newBytesRate = fair.Rate{PerSecond: maxDailyBytes / (24 * time.Hour).Seconds(), Burst: maxDailyBytes}
	// noticeRate limits how often teachers are told of one player's levels.
	noticeRate = fair.Every(5*time.Minute, 1)
	// readRate limits the bytes of files that each person reads back.
	readRate = fair.Rate{PerSecond: MaxBytes / 4, Burst: 4 * MaxBytes}
	// The cost of checking a file is the milliseconds that it takes.
	checkingLimits = fair.QueueOptions{
		Workers: 1, MaxWaiting: 100,
		PerConnection: fair.Rate{PerSecond: 100, Burst: 5000}, Total: fair.Rate{PerSecond: 250, Burst: 10_000},
	}
)

// Published is the result of [Service.Publish].
type Published struct {
	Level
	// Unchanged is true if the level was published already, from the same file.
	Unchanged bool
	Shortest  int
	Warnings  []games.Problem
}

// CheckPublish returns an error if the actor could publish no file under a name. It lets a
// front end refuse before it asks for the file.
func (s *Service) CheckPublish(actor access.Actor, typedName string) error {
	_, err := s.nameFor(actor, typedName)
	return err
}

// nameFor checks the actor's rights, and returns the last part of the level's name.
func (s *Service) nameFor(actor access.Actor, typed string) (string, error) {
	if err := actor.MayPublish(); err != nil {
		return "", err
	}
	name, err := parseName(s.options.Library.Games(), typed)
	if full := catalog.PublishedFolder(actor.Name) + name; err == nil && s.options.Library.HasName(full) {
		err = safe.Errorf("A teacher's level is called %s. Please choose another name.", full)
	}
	return name, err
}

// Publish checks a level's file, and offers it as by/PLAYER/NAME in place of any earlier version.
// typedName may have a file's ending, as in shed.story.
func (s *Service) Publish(ctx context.Context, actor access.Actor, typedName string, data []byte) (Published, error) {
	name, err := s.nameFor(actor, typedName)
	switch {
	case err != nil:
		return Published{}, err
	case !s.changes.Of(actor.ID).Allow():
		return Published{}, safe.Error("You are publishing too fast. Please wait a few seconds.")
	}
	file, err := s.checkInTurn(ctx, s.checking, games.File{Name: typedName, Data: data})
	if err != nil {
		return Published{}, err
	}
	// A teacher may have muted, banned or renamed the player while the file came, or while it waited.
	author, err := s.options.Accounts.Load(ctx, actor.Identity)
	if err := cmp.Or(err, author.MayPublish()); err != nil {
		return Published{}, err
	}
	return s.save(ctx, author, name, file, len(data))
}

func (s *Service) save(ctx context.Context, author access.Actor, name string, file checkedFile, size int) (Published, error) {
	id, folder := store.PublishedID{AuthorID: author.ID, Key: catalog.NameKey(name)}, catalog.PublishedFolder(author.Name)
	if other, taken := s.options.Shelf.Find(folder + name); taken && other.AuthorID != author.ID {
		return Published{}, safe.Errorf("The name %s is in use. Please choose another.", folder+name)
	}
	before, err := s.find(author, name)
	wasWaiting := err == nil && before.Review == store.Waiting
	allowance, newBytes := s.newBytes.Of(author.ID), 0
	if file.Hash != before.Hash {
		newBytes = min(len(file.Stored()), maxDailyBytes)
	}
	if newBytes > 0 && allowance.Tokens() < float64(newBytes) {
		return Published{}, safe.Errorf("You may publish %d MiB of new versions a day. Please try again later.", maxDailyBytes>>20)
	}

	changed, err := s.options.Store.Publish(ctx, store.Publication{
		PublishedID: id, Folder: folder, Name: name, Entry: file.Entry, Source: file.source, Size: size, Overhead: file.overhead,
		PerPlayer: playerQuota, PerServer: serverQuota,
	})
	if err != nil {
		return Published{}, explainRefusal(err, cmp.Or(before.Name, folder+name))
	}
	allowance.ReserveN(time.Now(), newBytes)
	s.options.Shelf.Changed(file.Entry)
	saved, err := s.find(author, name)
	if err != nil {
		return Published{}, errJustChanged
	}
	level := describe(saved, s.options.Shelf.Opener())
	if changed {
		s.options.Log.Info("level published", "player", author.Name, "name", level.Name, "version", level.Version)
	}
	if changed && !wasWaiting && level.State == Waiting && s.notices.Of(author.ID).Allow() {
		s.options.Presence.Send(ctx, presence.Order{Kind: presence.TellTeachers, From: author.ID, Text: author.Name + " has published a level. Type published to see what is waiting."})
	}
	return Published{Level: level, Unchanged: !changed, Shortest: file.Shortest, Warnings: file.Warnings}, nil
}

func explainRefusal(err error, name string) error {
	switch {
	case errors.Is(err, store.ErrPlayerQuota):
		return safe.Errorf("You may have %d levels and %d MiB in all. Type published to list yours, and unpublish NAME to delete one.", MaxLevels, MaxBytes>>20)
	case errors.Is(err, store.ErrServerQuota):
		return safe.Error("The server has all the published levels that it can hold. Some must be deleted first.")
	case errors.Is(err, store.ErrAssigned):
		return assignedError(name)
	case errors.Is(err, store.ErrNotFound):
		return account.ErrDeleted
	}
	return err
}
