// Package account knows who a player is: a guest, or a kept name that a pass or
// a key opens.
//
// An error that is a [safe.Error] is for the player. Any other is the database's.
package account

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	// MaxKeys is the most keys that one player may have.
	MaxKeys = 20

	// Guesses at one name take turns, and a wrong one holds its turn this long.
	// The owner waits in the same queue, and so is never locked out.
	wrongGuessTurn = 100 * time.Millisecond
	// wrongGuessWait then keeps the guesser alone waiting.
	wrongGuessWait = time.Second
)

const (
	errWrongPass = safe.Error("That name and pass do not match.")
	errTaken     = safe.Error("That name, or one that looks just like it, is taken. If it is yours, type login, the name and your pass.")
)

// An Identity is who is playing.
type Identity struct {
	// ID is a guest's too, for as long as the connection lasts.
	ID, Name string
	// Named is false for a guest.
	Named bool
}

// NewGuest returns a guest with a friendly name.
func NewGuest() Identity { return Identity{ID: attempt.NewID(), Name: guestName()} }

func identityOf(p store.Player) Identity { return Identity{ID: p.ID, Name: p.Name, Named: true} }

// Accounts are all the kept names.
type Accounts struct {
	store *store.Store
	seed  maphash.Seed
	turns [256]chan struct{} // each is shared by the names that hash to it
}

// New returns the accounts in a store.
func New(s *store.Store) *Accounts {
	a := &Accounts{store: s, seed: maphash.MakeSeed()}
	for i := range a.turns {
		a.turns[i] = make(chan struct{}, 1)
	}
	return a
}

// Claim keeps a free name, with a key's fingerprint unless that is empty, and
// returns its pass.
func (a *Accounts) Claim(ctx context.Context, typed, fingerprint string) (Identity, string, error) {
	name, err := ParseName(typed)
	if err != nil {
		return Identity{}, "", err
	}
	who := Identity{ID: attempt.NewID(), Name: name.Text, Named: true}
	pass, hash := NewPass()
	if err = a.store.AddPlayer(ctx, who.ID, name, hash, fingerprint); errors.Is(err, store.ErrTaken) {
		err = errTaken
	}
	if err != nil {
		return Identity{}, "", err
	}
	return who, pass, nil
}

func (a *Accounts) find(ctx context.Context, typed string) (store.Player, error) {
	if len(typed) > maxNameBytes {
		return store.Player{}, store.ErrNotFound
	}
	return a.store.Player(ctx, lookOf(typed))
}

// Login opens a name with its pass.
func (a *Accounts) Login(ctx context.Context, typed, pass string) (Identity, error) {
	player, err := a.find(ctx, typed)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Identity{}, err
	}
	if err == nil && a.guess(ctx, player, pass) {
		return identityOf(player), nil
	}
	wait(ctx, wrongGuessWait)
	return Identity{}, errWrongPass
}

func (a *Accounts) guess(ctx context.Context, player store.Player, pass string) bool {
	turn := a.turns[maphash.String(a.seed, player.ID)%uint64(len(a.turns))]
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return false
	}
	if passMatches(pass, player.PassHash) {
		<-turn
		return true
	}
	time.AfterFunc(wrongGuessTurn, func() { <-turn }) // hanging up does not shorten it
	return false
}

func wait(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// LoginByKey opens a name with a proven key, or claims the name if it is free,
// and only then returns a pass.
func (a *Accounts) LoginByKey(ctx context.Context, typed, fingerprint string) (Identity, string, error) {
	player, err := a.find(ctx, typed)
	if errors.Is(err, store.ErrNotFound) {
		return a.Claim(ctx, typed, fingerprint)
	} else if err != nil {
		return Identity{}, "", err
	}
	keys, err := a.store.Keys(ctx, player.ID)
	if err == nil && !slices.Contains(keys, fingerprint) {
		err = safe.Error("Your key is not one of " + player.Name + "'s. If the name is yours, log in with its pass and type key add.")
	}
	if err != nil {
		return Identity{}, "", err
	}
	return identityOf(player), "", nil
}

// ResetPass gives a player a new pass in place of the old.
func (a *Accounts) ResetPass(ctx context.Context, playerID string) (string, error) {
	pass, hash := NewPass()
	return pass, a.store.SetPass(ctx, playerID, hash)
}

// Find gives whoever has a name, or [store.ErrNotFound].
func (a *Accounts) Find(ctx context.Context, typed string) (Identity, error) {
	player, err := a.find(ctx, typed)
	return identityOf(player), err
}
