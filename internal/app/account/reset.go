package account

import (
	"context"
	"errors"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/fair"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	errPassReplaced  = safe.Error("The pass for this name has been replaced. Log in with the new one.")
	errTooManyPasses = safe.Error("This connection has taken too many names or passes. Wait a minute, and try again.")
)

// newPassPace limits taking names and replacing passes, each of which costs a hash and a
// write. It allows for a few students in turn at one computer.
var newPassPace = fair.NewPace(fair.Every(10*time.Second, 10))

// ReplacePass gives the actor a new pass. It returns the pass, and the identity that
// stays logged in. Every other connection and browser must log in again.
func (s *Service) ReplacePass(ctx context.Context, actor access.Actor) (who access.Identity, pass string, err error) {
	if err := actor.MayEditAccount(); err != nil {
		return access.Identity{}, "", err
	}
	who = actor.Identity
	err = newPassPace.Try(ctx, errTooManyPasses, func() (err error) {
		if pass, who.PassHash, err = s.NewPass(ctx); err != nil {
			return err
		}
		return explainStale(s.store.ReplacePass(ctx, storedPlayer(actor), who.PassHash))
	})
	if err != nil {
		return access.Identity{}, "", err
	}
	s.presence.Send(ctx, presence.Order{Kind: presence.Reload, PlayerIDs: []string{who.ID}})
	return who, pass, nil
}

func storedPlayer(actor access.Actor) store.Player {
	return store.Player{ID: actor.ID, Name: actor.Name, PassHash: actor.PassHash}
}

// explainStale explains the error of a change that the store refused because the actor's
// pass has been replaced.
func explainStale(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return errPassReplaced
	}
	return err
}

// Reset takes names back from whoever has them, for a teacher. It gives each player a new
// pass, removes their SSH keys, and ends their connections and their browsers' logins. It
// returns the passes, in the order of the IDs. It changes all of the players or none.
func (s *Service) Reset(ctx context.Context, actor access.Actor, playerIDs ...string) ([]string, error) {
	if err := actor.MayTeach(); err != nil {
		return nil, err
	}
	passes, players := make([]string, len(playerIDs)), make([]store.Player, len(playerIDs))
	for i, id := range playerIDs {
		if err := actor.MayModerate(id); err != nil {
			return nil, err
		}
		pass, hash, err := s.NewPass(ctx)
		if err != nil {
			return nil, err
		}
		passes[i], players[i] = pass, store.Player{ID: id, PassHash: hash}
	}
	if err := s.store.ResetPlayers(ctx, players...); err != nil {
		return nil, err
	}
	if len(playerIDs) > 0 {
		s.presence.Send(ctx, presence.Order{
			Kind: presence.Kick, PlayerIDs: playerIDs, Text: "A teacher has given this name a new pass. Log in with the new one.",
		})
	}
	return passes, nil
}
