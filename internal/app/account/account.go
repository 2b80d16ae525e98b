// Package account looks after players' stored names, and the passes, SSH keys
// and browser tokens that log in to them.
package account

import (
	"context"
	"errors"
	"hash/maphash"

	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

const (
	errTaken  = safe.Error("That name, or one that looks just like it, is taken. If it is yours, type login, the name and your pass.")
	errBanned = safe.Error("A teacher has banned that name from this server.")
	// ErrDeleted is returned for a player whom a teacher has deleted.
	ErrDeleted = safe.Error("A teacher has deleted your name from this server.")
)

// A Service holds all the accounts. It is safe for concurrent use.
type Service struct {
	store *store.Store

	// guessLocks let only one pass at a time be checked against a name. Names
	// share the locks, and seed decides which lock a name uses. They are channels so
	// that waiting for one can be cancelled.
	guessLocks [256]chan struct{}
	seed       maphash.Seed
}

// New returns the service for the accounts in a store.
func New(db *store.Store) *Service {
	s := &Service{store: db, seed: maphash.MakeSeed()}
	for i := range s.guessLocks {
		s.guessLocks[i] = make(chan struct{}, 1)
	}
	return s
}

// NewGuest returns a guest with a friendly, random name.
func NewGuest() access.Identity { return access.Identity{ID: attempt.NewID(), Name: guestName()} }

func identityOf(p store.Player) access.Identity {
	return access.Identity{ID: p.ID, Name: p.Name, Named: true}
}

// Register stores a new player under a name that is free, and returns their pass.
// If fingerprint is not empty, that SSH key logs in to the name too.
func (s *Service) Register(ctx context.Context, typedName, fingerprint string) (who access.Identity, pass string, err error) {
	name, err := ParseName(typedName)
	if err != nil {
		return access.Identity{}, "", err
	}
	who = access.Identity{ID: attempt.NewID(), Name: name.Text, Named: true}
	pass, hash := NewPass()
	if err = s.store.AddPlayer(ctx, who.ID, name, hash, fingerprint); errors.Is(err, store.ErrNameTaken) {
		err = errTaken
	}
	if err != nil {
		return access.Identity{}, "", err
	}
	return who, pass, nil
}

// lookUp returns the player who has a name, or one that looks like it.
func (s *Service) lookUp(ctx context.Context, typedName string) (store.Player, error) {
	if len(typedName) > maxNameBytes {
		return store.Player{}, store.ErrNotFound
	}
	return s.store.Player(ctx, normaliseName(typedName))
}

// Find returns the player whom a teacher means by a name.
func (s *Service) Find(ctx context.Context, actor access.Actor, typedName string) (access.Identity, error) {
	if err := actor.MayTeach(); err != nil {
		return access.Identity{}, err
	}
	player, err := s.lookUp(ctx, typedName)
	if errors.Is(err, store.ErrNotFound) {
		err = safe.Errorf("No player has the name %q.", styled.Shorten(typedName, 40))
	}
	if err != nil {
		return access.Identity{}, err
	}
	return identityOf(player), nil
}

// Load returns a stored player as an actor, with their current name, mute and
// classes. It returns a [safe.Error] if the player is banned or deleted.
func (s *Service) Load(ctx context.Context, playerID string) (access.Actor, error) {
	status, err := s.store.PlayerStatus(ctx, playerID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return access.Actor{}, ErrDeleted
	case err != nil:
		return access.Actor{}, err
	case status.Banned:
		return access.Actor{}, errBanned
	}
	actor := access.Actor{Identity: access.Identity{ID: playerID, Name: status.Name, Named: true}, Muted: status.Muted}
	for _, c := range status.Classes {
		actor.Classes = append(actor.Classes, access.Class{ID: c.ID, Name: c.Name, HideRankings: c.HideRankings, NoChat: c.NoChat})
	}
	return actor, nil
}

// ReplacePass gives a player a new pass, and returns it. The old pass stops
// working. Players may replace their own pass, and teachers anyone's.
func (s *Service) ReplacePass(ctx context.Context, actor access.Actor, playerID string) (string, error) {
	allowed := actor.MayTeach
	if playerID == actor.ID {
		allowed = actor.MayEditAccount
	}
	if err := allowed(); err != nil {
		return "", err
	}
	pass, hash := NewPass()
	if err := s.store.SetPass(ctx, playerID, hash); err != nil {
		return "", err
	}
	return pass, nil
}
