package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"warren/internal/store"
	"warren/internal/text/safe"
)

// tokenLife is the longest that a browser remembers its player unused.
const tokenLife = 30 * 24 * time.Hour

const errStaleToken = safe.Error("This browser no longer remembers you. Please log in again.")

// Token gives what lets a browser back in as a player with no pass. Nothing is
// stored: it is signed with the hash of the pass, so a new pass ends it.
func (a *Accounts) Token(ctx context.Context, who Identity) (string, error) {
	player, err := a.find(ctx, who.Name)
	return sign(player, time.Now().Add(tokenLife).Unix()), err
}

func sign(player store.Player, expires int64) string {
	mac := hmac.New(sha256.New, []byte(player.PassHash))
	fmt.Fprintln(mac, player.ID, expires)
	return fmt.Sprintf("%s %d %x", player.Name, expires, mac.Sum(nil))
}

// LoginByToken opens the name that a token was made for.
func (a *Accounts) LoginByToken(ctx context.Context, token string) (Identity, error) {
	var (
		name    string
		expires int64
	)
	if _, err := fmt.Sscan(token, &name, &expires); err != nil || time.Now().Unix() > expires {
		return Identity{}, errStaleToken
	}
	player, err := a.find(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Identity{}, err
	}
	if err != nil || !hmac.Equal([]byte(token), []byte(sign(player, expires))) {
		return Identity{}, errStaleToken
	}
	return identityOf(player), nil
}
