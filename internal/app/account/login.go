package account

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// Two delays slow down the guessing of passes.
const (
	// wrongGuessHold is how long a wrong guess holds the name's lock, which limits
	// the rate of guesses from all connections together. The owner waits in the
	// same queue as the guessers, and so is delayed but never locked out.
	wrongGuessHold = 100 * time.Millisecond
	// wrongGuessWait is how long the guesser then waits for the refusal.
	wrongGuessWait = time.Second
)

// ErrWrongPass is returned both for a wrong pass and for a name that nobody has.
const ErrWrongPass = safe.Error("That name and pass do not match.")

// CheckPass returns the player who has this name and pass.
func (s *Service) CheckPass(ctx context.Context, typedName, pass string) (access.Identity, error) {
	player, err := s.lookUp(ctx, typedName)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return access.Identity{}, err
	}
	if err == nil && s.tryPass(ctx, player, pass) {
		return identityOf(player), nil
	}
	select {
	case <-time.After(wrongGuessWait):
	case <-ctx.Done():
	}
	return access.Identity{}, ErrWrongPass
}

// tryPass waits for the name's lock, and reports whether the pass is right.
func (s *Service) tryPass(ctx context.Context, player store.Player, pass string) bool {
	lock := s.guessLocks[maphash.String(s.seed, player.ID)%uint64(len(s.guessLocks))]
	select {
	case lock <- struct{}{}:
	case <-ctx.Done():
		return false
	}
	if passMatches(pass, player.PassHash) {
		<-lock
		return true
	}
	// A timer releases the lock, so that a guesser cannot release it early by hanging up.
	time.AfterFunc(wrongGuessHold, func() { <-lock })
	return false
}

// CheckKey returns the player who has this name and SSH key. The caller must have
// proof that the client holds the key.
//
// If the name is free, CheckKey registers it with the key, and returns the new
// pass as well. Otherwise newPass is empty.
func (s *Service) CheckKey(ctx context.Context, typedName, fingerprint string) (who access.Identity, newPass string, err error) {
	player, err := s.lookUp(ctx, typedName)
	if errors.Is(err, store.ErrNotFound) {
		return s.Register(ctx, typedName, fingerprint)
	} else if err != nil {
		return access.Identity{}, "", err
	}
	keys, err := s.store.Keys(ctx, player.ID)
	if err == nil && !slices.Contains(keys, fingerprint) {
		err = safe.Errorf("Your key is not one of %s's. If the name is yours, log in with its pass and type key add.", player.Name)
	}
	if err != nil {
		return access.Identity{}, "", err
	}
	return identityOf(player), "", nil
}
