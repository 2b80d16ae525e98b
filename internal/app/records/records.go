// Package records saves players' games, and reads them back as scores and replays.
//
// A [Recorder] saves the games of one connection, and a [Solo] is one game played
// alone. The [Service] decides who may see a stored game: a replay gives its
// level's answer away, so it is private while that level is someone's homework.
package records

import (
	"context"
	"slices"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/levels"
	"warren/internal/app/school"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// Why a replay is refused.
const (
	ErrNoReplay       = safe.Error("There is no replay with that ID.")
	ErrHeldReplay     = safe.Error("That game was on a level that has not been assigned to you.")
	ErrUnlistedReplay = safe.Error("That game was on a published level that is not listed for everyone.")
	ErrPrivateReplay  = safe.Error("That level is an assignment, so its replays are private until it is due.")
)

// Metrics counts games. Played must not block.
type Metrics interface {
	// Played counts one game, whose outcome is won, lost, left or unfinished.
	Played(outcome string)
}

// A Service holds all the stored games. It is safe for concurrent use.
type Service struct {
	store   *store.Store
	levels  *levels.Service
	school  *school.Service
	metrics Metrics

	queues replayQueues
}

// New returns the service.
func New(db *store.Store, visibility *levels.Service, classes *school.Service, metrics Metrics) *Service {
	return &Service{store: db, levels: visibility, school: classes, metrics: metrics, queues: newReplayQueues()}
}

// MayShowSolution reports whether a room's audience may be shown the solution of
// the level that they have just raced. They may once someone has won one of those
// games, unless the level's answers are private.
func (s *Service) MayShowSolution(ctx context.Context, level catalog.Entry, raced []attempt.Record) (bool, error) {
	if !slices.ContainsFunc(raced, func(game attempt.Record) bool { return game.Status == games.Won }) {
		return false, nil
	}
	return s.MayShowRoute(ctx, level)
}

// MayShowRoute reports whether a room's audience may go on seeing a way through a level once
// the round is over. They may unless its answers are private.
func (s *Service) MayShowRoute(ctx context.Context, level catalog.Entry) (bool, error) {
	private, err := s.levels.AnswersPrivate(ctx, level)
	return err == nil && !private, err
}

// alwaysSeesReplays reports whether the actor may watch a player's games even
// while the answers are private. Their teachers may, and so may whoever played.
func alwaysSeesReplays(actor access.Actor, playerIDs ...string) bool {
	return actor.ReachesPlayer(playerIDs...) || (actor.Named && slices.Contains(playerIDs, actor.ID))
}
