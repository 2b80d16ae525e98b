package moderation

import (
	"context"
	"errors"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// The methods in this file take the name that a teacher typed, and return the
// player whom they acted on.

// Find returns the stored player who has a name. If there is none, it returns a
// connected guest with that name.
func (s *Service) Find(ctx context.Context, actor access.Actor, name string) (access.Identity, error) {
	all, err := s.findAll(ctx, actor, name)
	if err != nil {
		return access.Identity{}, err
	}
	return all[0], nil
}

// findAll returns everyone whom a teacher could mean by a name, with the stored player
// first if there is one. There can be several, because guests' names are not reserved: a
// guest may store their own name on another connection, and two guests may be given the same.
func (s *Service) findAll(ctx context.Context, actor access.Actor, name string) (all []access.Identity, err error) {
	if err := actor.MayTeach(); err != nil {
		return nil, err
	}
	stored, err := s.accounts.Find(ctx, actor, name)
	if err == nil {
		if err := actor.MayModerate(stored.ID); err != nil {
			return nil, err
		}
		all = append(all, stored)
	}
	for _, row := range s.presence.Who(ctx) {
		// A named player is matched here only if the database could not be read.
		if !row.Teacher && (!row.Named || err != nil) && account.LookAlike(row.Name, name) && actor.ReachesClass(row.Classes...) {
			all = append(all, access.Identity{ID: row.ID, Name: row.Name, Named: row.Named})
		}
	}
	if len(all) == 0 {
		return nil, err
	}
	return all, nil
}

// notify sends an order to players' connections, and returns how many there are.
func (s *Service) notify(ctx context.Context, kind presence.Kind, text string, players ...access.Identity) int {
	order := presence.Order{Kind: kind, Text: text}
	for _, who := range players {
		order.PlayerIDs = append(order.PlayerIDs, who.ID)
	}
	return s.presence.Send(ctx, order)
}

// SetMuted stops a player from chatting, or lets them chat again. A mute stays with a
// stored name, and with each connection that it reaches, whoever uses that afterwards.
func (s *Service) SetMuted(ctx context.Context, actor access.Actor, name string, muted bool) (access.Identity, error) {
	all, err := s.findAll(ctx, actor, name)
	if err != nil {
		return access.Identity{}, err
	}
	who := all[0]
	if who.Named {
		err = s.store.SetMuted(ctx, who.ID, muted)
	}
	inForce, err := saveOutcome(err)
	if !inForce {
		return who, err
	}
	order := presence.Unmute
	if muted {
		order = presence.Mute
	}
	s.notify(ctx, order, "", all...)
	return who, err
}

// Kick closes all of a player's connections. They may connect again.
func (s *Service) Kick(ctx context.Context, actor access.Actor, name string) (access.Identity, error) {
	all, err := s.findAll(ctx, actor, name)
	if err != nil {
		return access.Identity{}, err
	}
	if s.notify(ctx, presence.Kick, "A teacher has kicked you off the server.", all...) == 0 {
		err = safe.Errorf("%s is not connected.", all[0].Name)
	}
	return all[0], err
}

// SetBanned bans a name and closes its connections, or lifts the ban.
func (s *Service) SetBanned(ctx context.Context, actor access.Actor, name string, banned bool) (access.Identity, error) {
	all, err := s.findAll(ctx, actor, name)
	if err != nil {
		return access.Identity{}, err
	}
	who := all[0]
	if !who.Named {
		return who, safe.Errorf("%s is a guest, with no name to ban. Kick them, and type close to keep guests out.", who.Name)
	}
	inForce, err := saveOutcome(s.store.SetBanned(ctx, who.ID, banned))
	if inForce && banned {
		s.notify(ctx, presence.Kick, "A teacher has banned you from this server.", all...)
		s.rooms.Apply(room.Ruling{PlayerID: who.ID, Kind: room.Banned})
	}
	return who, err
}

// Rename changes a player's name, and their published levels' names with it. It returns both names as they are stored.
func (s *Service) Rename(ctx context.Context, actor access.Actor, name, newName string) (before, after string, err error) {
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return "", "", err
	}
	if err := actor.MayModerate(who.ID); err != nil {
		return "", "", err
	}
	parsed, err := account.ParseTeachersChoice(newName)
	if err != nil {
		return "", "", err
	}
	if err := s.store.RenamePlayer(ctx, who.ID, parsed); errors.Is(err, store.ErrNameTaken) {
		return "", "", safe.Error("That name, or one that looks just like it, is taken.")
	} else if err != nil {
		return "", "", err
	}
	s.shelf.Changed()
	s.notify(ctx, presence.Reload, "", who)
	s.rooms.Apply(room.Ruling{PlayerID: who.ID, Kind: room.Renamed, Name: parsed.Text})
	return who.Name, parsed.Text, nil
}

// ResetPass gives a player a new pass, in place of one that is lost or stolen. See
// [account.Service.Reset].
func (s *Service) ResetPass(ctx context.Context, actor access.Actor, name string) (who access.Identity, pass string, err error) {
	if who, err = s.accounts.Find(ctx, actor, name); err != nil {
		return who, "", err
	}
	passes, err := s.accounts.Reset(ctx, actor, who.ID)
	if err != nil {
		return who, "", err
	}
	return who, passes[0], nil
}

// Forgotten is the result of [Service.Forget].
type Forgotten struct {
	access.Identity
	// Assigned lists the assignments that can no longer be played, because their levels were the player's.
	Assigned []store.AssignedLevel
}

// Forget deletes a player with their keys, games, scores, marks, published levels and seats, and closes
// their connections.
func (s *Service) Forget(ctx context.Context, actor access.Actor, name string) (Forgotten, error) {
	who, err := s.accounts.Find(ctx, actor, name)
	if err != nil {
		return Forgotten{}, err
	}
	if err := s.accounts.MayDelete(ctx, actor, who); err != nil {
		return Forgotten{}, err
	}
	assigned, err := s.store.AssignedLevelsOf(ctx, who.ID)
	if err != nil {
		return Forgotten{}, err
	}
	if err := s.store.DeletePlayer(ctx, who.ID); err != nil {
		return Forgotten{}, err
	}
	s.dismissDeleted(ctx, who.ID)
	return Forgotten{Identity: who, Assigned: assigned}, nil
}

// dismissDeleted takes away the connections, seats and published levels of players who have been deleted.
func (s *Service) dismissDeleted(ctx context.Context, playerIDs ...string) {
	if len(playerIDs) == 0 { // an order for no player would go to everyone
		return
	}
	s.shelf.Changed()
	s.presence.Send(ctx, presence.Order{Kind: presence.Kick, PlayerIDs: playerIDs, Text: account.ErrDeleted.Error()})
	for _, id := range playerIDs {
		s.rooms.Apply(room.Ruling{PlayerID: id, Kind: room.Forgotten})
	}
}

// ForgetLoadTest deletes the players that load tests made, except any who are in
// a class. It returns how many it deleted, even if an error stopped it part way.
func (s *Service) ForgetLoadTest(ctx context.Context, actor access.Actor) (int, error) {
	if err := actor.MayAdminister(); err != nil {
		return 0, err
	}
	defer s.shelf.Changed()
	return s.store.DeletePlayersByPrefix(ctx, account.LoadTestPrefix)
}
