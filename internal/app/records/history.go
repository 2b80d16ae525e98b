package records

import (
	"cmp"
	"context"
	"time"

	"warren/internal/app/access"
	"warren/internal/play/attempt"
)

// MaxHistory is the most games that [Service.History] returns.
const MaxHistory = 200

// A PlayedGame is one row of a player's history.
type PlayedGame struct {
	// ID is that of its replay.
	ID, Level string
	// Mode is "together" for a team's game, whose Moves are those of the whole team.
	Mode    string
	Bot     bool
	Status  attempt.Status
	Moves   int
	Elapsed time.Duration
	Ended   time.Time
}

// History returns a named player's own latest games, won or not, newest first.
func (s *Service) History(ctx context.Context, actor access.Actor, limit int) ([]PlayedGame, error) {
	if err := cmp.Or(actor.MayPlay(), actor.MayEditAccount()); err != nil {
		return nil, err
	}
	stored, err := s.store.LatestGames(ctx, actor.ID, min(limit, MaxHistory))
	history := make([]PlayedGame, len(stored))
	for i, game := range stored {
		history[i] = PlayedGame(game)
	}
	return history, err
}
