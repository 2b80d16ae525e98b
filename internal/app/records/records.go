// Package records saves players' games, and reads them back as scores and replays.
//
// A [Recorder] saves the games of one connection, and a [Solo] is one game played
// alone. The [Service] decides who may see a stored game: a replay gives its
// level's answer away, so it is private while that level is someone's homework.
package records

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// Why a replay is refused.
const (
	ErrNoReplay      = safe.Error("There is no replay with that ID.")
	ErrPrivateReplay = safe.Error("That level is an assignment, so its replays are private until it is due.")
)

// Metrics counts games. Played must not block.
type Metrics interface {
	// Played counts one game, whose outcome is won, lost, left or unfinished.
	Played(outcome string)
}

// A Service holds all the stored games. It is safe for concurrent use.
type Service struct {
	store   *store.Store
	metrics Metrics
}

// New returns the service.
func New(db *store.Store, metrics Metrics) *Service {
	return &Service{store: db, metrics: metrics}
}

// A Replay is a stored game, with the name of its player.
type Replay struct {
	attempt.Record
	PlayerName string
}

// Replay returns the game that has an ID. An ID cannot be guessed, so anyone who
// has one may watch the game, unless its level's answers are private.
func (s *Service) Replay(ctx context.Context, actor access.Actor, id string) (Replay, error) {
	if err := actor.MayPlay(); err != nil {
		return Replay{}, err
	}
	game, err := s.store.Game(ctx, strings.ToLower(styled.Clean(id)))
	if errors.Is(err, store.ErrNotFound) {
		return Replay{}, ErrNoReplay
	} else if err != nil {
		return Replay{}, err
	}
	if !alwaysSeesReplays(actor, game.PlayerID) {
		if private, err := s.answersPrivate(ctx, game.Entry.Name); err != nil {
			return Replay{}, err
		} else if private {
			return Replay{}, ErrPrivateReplay
		}
	}
	return Replay{Record: game.Record, PlayerName: game.PlayerName}, nil
}

// MayShowSolution reports whether a room's audience may be shown the solution of
// the level that they have just raced. They may once someone has won one of those
// games, unless the level's answers are private.
func (s *Service) MayShowSolution(ctx context.Context, levelName string, raced []attempt.Record) (bool, error) {
	if !slices.ContainsFunc(raced, func(game attempt.Record) bool { return game.Status == games.Won }) {
		return false, nil
	}
	private, err := s.answersPrivate(ctx, levelName)
	return err == nil && !private, err
}

// answersPrivate reports whether a level is assigned to anyone for whom it is not
// yet due. Replays, score boards and the projector all depend on this one answer.
func (s *Service) answersPrivate(ctx context.Context, levelName string) (bool, error) {
	return s.store.ReplaysPrivate(ctx, levelName, time.Now())
}

// alwaysSeesReplays reports whether the actor may watch a player's games even
// while the answers are private. Teachers may, and so may the player.
func alwaysSeesReplays(actor access.Actor, playerID string) bool {
	return actor.IsTeacher() || (actor.Named && actor.ID == playerID)
}
