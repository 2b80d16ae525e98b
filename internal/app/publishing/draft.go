package publishing

import (
	"cmp"
	"context"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/shelf"
	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// MaxDraftBytes is the size of the largest file that [Service.CheckDraft] takes.
const MaxDraftBytes = 64 << 10

// ErrLargeDraft is the error of [Service.CheckDraft] for a file that may be good, but is over [MaxDraftBytes].
var ErrLargeDraft = safe.Errorf("A level of more than %d KiB is checked only when you publish it.", MaxDraftBytes>>10)

var (
	// draftRate limits how often each player's drafts are checked. A faster player waits.
	draftRate = fair.Rate{PerSecond: 2, Burst: 5}
	// Drafts have a queue of their own, so that a class that is typing delays nobody's publishing.
	draftLimits = fair.QueueOptions{
		Workers: 1, MaxWaiting: 100,
		PerConnection: fair.Rate{PerSecond: 50, Burst: 2000}, Total: fair.Rate{PerSecond: 100, Burst: 5000},
	}
)

// CheckDraft checks a file as [Service.Publish] would, but keeps nothing and uses none of the
// player's allowance. typedName may be empty, for a level that has no name yet.
func (s *Service) CheckDraft(ctx context.Context, actor access.Actor, typedName string, data []byte) (catalog.Report, error) {
	typedName = cmp.Or(typedName, "draft")
	if err := s.CheckPublish(actor, typedName); err != nil {
		return catalog.Report{}, err
	}
	if len(data) > MaxDraftBytes {
		return catalog.Report{}, ErrLargeDraft
	}
	if err := fair.Wait(ctx, s.drafts.Of(actor.ID), 1); err != nil {
		return catalog.Report{}, err
	}
	file, err := s.checkInTurn(ctx, s.drafting, games.File{Name: typedName, Data: data})
	return file.Report, err
}

// OwnSource returns the file of the actor's level that has this name, for them to change. It is
// empty if they have no such level.
func (s *Service) OwnSource(ctx context.Context, actor access.Actor, typedName string) (string, error) {
	name, err := s.nameFor(actor, typedName)
	if err != nil {
		return "", err
	}
	name = catalog.PublishedFolder(actor.Name) + name
	if _, missing := s.find(actor, name); missing != nil {
		return "", nil //nolint:nilerr // the level is a new one
	}
	lines, err := s.Source(ctx, actor, name)
	return strings.Join(lines, "\n"), err
}

// checkInTurn checks a file when its turn comes in a queue. The cost is the milliseconds that it takes.
func (s *Service) checkInTurn(ctx context.Context, queue *fair.Queue, file games.File) (checked checkedFile, err error) {
	err = queue.DoCosting(ctx, func() (cost int, err error) {
		began := time.Now()
		checked, err = check(s.options.Library.Games(), file, !s.options.Shelf.Opener()(shelf.Level{Review: store.Waiting}))
		return int(time.Since(began).Milliseconds()), err
	})
	return checked, err
}
