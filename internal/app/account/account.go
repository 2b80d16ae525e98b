// Package account looks after players' stored names, and the passes, SSH keys
// and browser tokens that log in to them.
package account

import (
	"context"
	"errors"
	"hash/maphash"
	"runtime"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/fair"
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
	store    *store.Store
	presence *presence.Registry

	// hashing is the queue for all hashing of passes.
	hashing *fair.Queue
	// guesses lets only one pass at a time be checked against a name. Names share
	// these queues, and seed decides which queue a name uses.
	guesses [256]*fair.Queue
	seed    maphash.Seed
}

// New returns the service for the accounts in a store.
func New(db *store.Store, registry *presence.Registry) *Service {
	s := &Service{
		store: db, presence: registry, seed: maphash.MakeSeed(),
		hashing: fair.NewQueue(fair.QueueOptions{Workers: runtime.GOMAXPROCS(0), MaxWaiting: maxWaitingHashes}),
	}
	for i := range s.guesses {
		s.guesses[i] = fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: maxWaitingGuesses})
	}
	return s
}

// NewGuest returns a guest with a friendly, random name.
func NewGuest() access.Identity { return access.Identity{ID: attempt.NewID(), Name: guestName()} }

func identityOf(p store.Player) access.Identity {
	return access.Identity{ID: p.ID, Name: p.Name, Named: true, PassHash: p.PassHash}
}

// Register stores a new player under a name that is free, and returns their pass.
// If fingerprint is not empty, that SSH key logs in to the name too.
func (s *Service) Register(ctx context.Context, typedName, fingerprint string) (who access.Identity, pass string, err error) {
	name, err := ParseName(typedName)
	if err != nil {
		return access.Identity{}, "", err
	}
	err = newPassPace.Try(ctx, errTooManyPasses, func() (err error) {
		// A refusal is not counted against the pace, so it must not cost a hash and a write.
		if others, _ := s.store.PlayersLike(ctx, name); len(others) > 0 {
			return store.ErrNameTaken
		}
		who = access.Identity{ID: attempt.NewID(), Name: name.Text, Named: true}
		if pass, who.PassHash, err = s.NewPass(ctx); err != nil {
			return err
		}
		return s.store.AddPlayer(ctx, who.ID, name, who.PassHash, fingerprint)
	})
	if errors.Is(err, store.ErrNameTaken) {
		err = errTaken
	}
	if err != nil {
		return access.Identity{}, "", err
	}
	return who, pass, nil
}

// KeepMuted stores a mute for a name that a muted connection has just registered.
func (s *Service) KeepMuted(ctx context.Context, who access.Identity) error {
	return s.store.SetMuted(ctx, who.ID, true)
}

// Find returns the player whom a teacher means by a name, among those whom they reach.
func (s *Service) Find(ctx context.Context, actor access.Actor, typedName string) (access.Identity, error) {
	if err := actor.MayTeach(); err != nil {
		return access.Identity{}, err
	}
	player, err := s.lookUp(ctx, typedName)
	switch missing := errors.Is(err, store.ErrNotFound); {
	case actor.OwnClassesOnly && (missing || (err == nil && !actor.ReachesPlayer(player.ID))):
		err = safe.Errorf("No student of yours has the name %q. A player can enrol in your class, or an administrator can add them.", styled.Shorten(typedName, 40))
	case missing:
		err = safe.Errorf("No player has the name %q.", styled.Shorten(typedName, 40))
	}
	if err != nil {
		return access.Identity{}, err
	}
	return identityOf(player), nil
}

// Load returns a stored player as an actor, with their current name, mute and
// classes. It returns a [safe.Error] if the player is banned or deleted, or if their
// pass has been replaced since they logged in.
func (s *Service) Load(ctx context.Context, who access.Identity) (access.Actor, error) {
	status, err := s.store.PlayerStatus(ctx, who.ID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return access.Actor{}, ErrDeleted
	case err != nil:
		return access.Actor{}, err
	case status.Banned:
		return access.Actor{}, errBanned
	case status.PassHash != who.PassHash:
		return access.Actor{}, errPassReplaced
	}
	who.Name = status.Name
	actor := access.Actor{Identity: who, Muted: status.Muted}
	for _, c := range status.Classes {
		actor.Classes = append(actor.Classes, access.Class{ID: c.ID, Name: c.Name, HideRankings: c.HideRankings, NoChat: c.NoChat})
	}
	return actor, nil
}
