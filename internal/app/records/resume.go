package records

import (
	"context"
	"errors"
	"slices"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	errNothingToResume = safe.Error("You have no unfinished game.")
	errNotSavedYet     = safe.Error("Your unfinished game is not saved yet, because the server cannot write its records. It will keep trying, so type resume again later.")
	errWithdrawn       = safe.Error("Your unfinished game is on a published level that has since been changed or withdrawn.")
)

// An Unfinished game is one that its player can resume.
type Unfinished struct {
	ID, Level string
	Moves     int
}

// Unfinished finds the game that [Recorder.Resume] would return, without loading
// it. It reports false if there is none, or if that game is being played now.
func (r *Recorder) Unfinished(ctx context.Context, actor access.Actor) (Unfinished, bool) {
	if !actor.Named {
		game, found := r.unfinishedGuestGame()
		return Unfinished{ID: game.ID, Level: game.Entry.Name, Moves: game.Moves}, found && game.ID != r.playing.ID &&
			!r.service.levels.IsWithdrawn(actor, game.Entry)
	}
	game, err := r.service.store.Unfinished(ctx, actor.ID)
	level := catalog.Entry{Name: game.Level}
	if err == nil && catalog.IsPublishedName(level.Name) {
		level.Hash, err = r.service.store.LevelHashOf(ctx, game.ID)
	}
	return Unfinished(game), err == nil && game.ID != r.playing.ID && !r.service.levels.IsWithdrawn(actor, level)
}

// Resume returns the game that the actor last played alone and did not finish. If
// they are still playing it on another connection, Resume ends that connection first.
func (r *Recorder) Resume(ctx context.Context, actor access.Actor) (*attempt.Attempt, error) {
	if err := actor.MayPlay(); err != nil {
		return nil, err
	}
	if r.playing.ID != "" {
		return nil, safe.Error("You are in a game now. Leave it first.")
	}
	if !actor.Named {
		if record, found := r.unfinishedGuestGame(); found {
			return r.service.resume(ctx, actor, record)
		}
		return nil, errNothingToResume + " If you had one under a name, log in first."
	}

	r.connection.TakeOverGame(ctx)
	var game store.Game
	unfinished, err := r.service.store.Unfinished(ctx, actor.ID)
	if err == nil {
		game, err = r.service.loadGame(ctx, r.service.queues.resuming, unfinished.ID)
	}
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && game.Status != games.Playing:
		return nil, errNothingToResume
	case errors.Is(err, store.ErrDeferred):
		return nil, errNotSavedYet
	case err != nil:
		return nil, err
	}
	return r.service.resume(ctx, actor, game.Record)
}

// resume plays a record's actions again, to get back to where it was.
func (s *Service) resume(ctx context.Context, actor access.Actor, record attempt.Record) (game *attempt.Attempt, err error) {
	if s.levels.IsWithdrawn(actor, record.Entry) {
		return nil, errWithdrawn
	}
	err = s.queues.resuming.DoCosting(ctx, func() (cost int, _ error) {
		game = attempt.Resume(record)
		return record.Moves, nil
	})
	return game, err
}

func (r *Recorder) unfinishedGuestGame() (attempt.Record, bool) {
	for _, game := range slices.Backward(r.guestGames) {
		if game.Status == games.Playing && game.CanResume() {
			return game.Record, true
		}
	}
	return attempt.Record{}, false
}
