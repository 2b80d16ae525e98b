package moderation

import (
	"context"
	"errors"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// The methods in this file take the name that a teacher typed, and return the
// player whom they acted on.

// Find returns the stored player who has a name. If there is none, it looks for
// a connected guest with that name.
func (s *Service) Find(ctx context.Context, actor access.Actor, name string) (access.Identity, error) {
	if err := actor.MayTeach(); err != nil {
		return access.Identity{}, err
	}
	who, err := s.accounts.Find(ctx, actor, name)
	if err == nil {
		return who, nil
	}
	for _, row := range s.presence.Who(ctx) {
		if !row.Teacher && strings.EqualFold(row.Name, name) {
			return access.Identity{ID: row.ID, Name: row.Name, Named: row.Named}, nil
		}
	}
	return access.Identity{}, err
}

// notify sends an order to a player's connections, and returns how many there are.
func (s *Service) notify(ctx context.Context, who access.Identity, kind presence.Kind, text string) int {
	return s.presence.Send(ctx, presence.Order{Kind: kind, PlayerID: who.ID, Text: text})
}

// SetMuted stops a player from chatting, or lets them chat again. A guest's mute
// lasts as long as their connection.
func (s *Service) SetMuted(ctx context.Context, actor access.Actor, name string, muted bool) (access.Identity, error) {
	who, err := s.Find(ctx, actor, name)
	if err == nil && who.Named {
		err = s.store.SetMuted(ctx, who.ID, muted)
	}
	if err != nil {
		return who, err
	}
	order := presence.Unmute
	if muted {
		order = presence.Mute
	}
	s.notify(ctx, who, order, "")
	return who, nil
}

// Kick closes all of a player's connections. They may connect again.
func (s *Service) Kick(ctx context.Context, actor access.Actor, name string) (access.Identity, error) {
	who, err := s.Find(ctx, actor, name)
	if err == nil && s.notify(ctx, who, presence.Kick, "A teacher has kicked you off the server.") == 0 {
		err = safe.Errorf("%s is not connected.", who.Name)
	}
	return who, err
}

// SetBanned bans a name and closes its connections, or lifts the ban.
func (s *Service) SetBanned(ctx context.Context, actor access.Actor, name string, banned bool) (access.Identity, error) {
	who, err := s.Find(ctx, actor, name)
	if err != nil {
		return who, err
	}
	if !who.Named {
		return who, safe.Errorf("%s is a guest, with no name to ban. Kick them, and type close to keep guests out.", who.Name)
	}
	if err := s.store.SetBanned(ctx, who.ID, banned); err != nil {
		return who, err
	}
	if banned {
		s.notify(ctx, who, presence.Kick, "A teacher has banned you from this server.")
	}
	return who, nil
}

// Rename changes a player's name. It returns both names as they are stored.
func (s *Service) Rename(ctx context.Context, actor access.Actor, name, newName string) (before, after string, err error) {
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return "", "", err
	}
	parsed, err := account.ParseName(newName)
	if err != nil {
		return "", "", err
	}
	if err := s.store.RenamePlayer(ctx, who.ID, parsed); errors.Is(err, store.ErrNameTaken) {
		return "", "", safe.Error("That name, or one that looks just like it, is taken.")
	} else if err != nil {
		return "", "", err
	}
	s.notify(ctx, who, presence.Reload, "")
	return who.Name, parsed.Text, nil
}

// ResetPass gives a player a new pass, in place of one that they have lost.
func (s *Service) ResetPass(ctx context.Context, actor access.Actor, name string) (who access.Identity, pass string, err error) {
	if who, err = s.accounts.Find(ctx, actor, name); err != nil {
		return who, "", err
	}
	pass, err = s.accounts.ReplacePass(ctx, actor, who.ID)
	return who, pass, err
}

// Forget deletes a player with their keys, games, scores and marks, and closes
// their connections.
func (s *Service) Forget(ctx context.Context, actor access.Actor, name string) (access.Identity, error) {
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return who, err
	}
	if err := s.store.DeletePlayer(ctx, who.ID); err != nil {
		return who, err
	}
	s.notify(ctx, who, presence.Kick, account.ErrDeleted.Error())
	return who, nil
}

// ForgetLoadTest deletes the players that load tests made, except any who are in
// a class. It returns how many it deleted, even if an error stopped it part way.
func (s *Service) ForgetLoadTest(ctx context.Context, actor access.Actor) (int, error) {
	if err := actor.MayTeach(); err != nil {
		return 0, err
	}
	return s.store.DeletePlayersByPrefix(ctx, account.LoadTestPrefix)
}
