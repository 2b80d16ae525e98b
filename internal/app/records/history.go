package records

import (
	"cmp"
	"context"

	"warren/internal/app/access"
	"warren/internal/store"
)

// MaxHistory is the most games that [Service.History] returns.
const MaxHistory = 200

// A PlayedGame is one row of a player's history.
type PlayedGame = store.PlayedGame

// History returns a named player's own latest games, won or not, newest first.
func (s *Service) History(ctx context.Context, actor access.Actor, limit int) ([]PlayedGame, error) {
	if err := cmp.Or(actor.MayPlay(), actor.MayEditAccount()); err != nil {
		return nil, err
	}
	return s.store.LatestGames(ctx, actor.ID, min(limit, MaxHistory))
}
