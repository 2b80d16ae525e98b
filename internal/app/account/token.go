package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// tokenLife is how long a token works. A browser gets a new one each time it logs in.
const tokenLife = 30 * 24 * time.Hour

const errStaleToken = safe.Error("This browser no longer remembers you. Please log in again.")

// Token returns a string with which a browser can log in as a named player again,
// without the pass. Tokens are not stored. Each is signed with the hash of the
// player's pass, so replacing the pass makes all their tokens invalid.
func Token(who access.Identity) string {
	return sign(store.Player{ID: who.ID, Name: who.Name, PassHash: who.PassHash}, time.Now().Add(tokenLife).Unix())
}

func sign(player store.Player, expires int64) string {
	mac := hmac.New(sha256.New, []byte(player.PassHash))
	fmt.Fprintln(mac, player.ID, expires)
	return fmt.Sprintf("%s %d %x", player.Name, expires, mac.Sum(nil))
}

// CheckToken returns the player whom a token was made for.
func (s *Service) CheckToken(ctx context.Context, token string) (access.Identity, error) {
	var (
		name    string
		expires int64
	)
	if _, err := fmt.Sscan(token, &name, &expires); err != nil || time.Now().Unix() > expires {
		return access.Identity{}, errStaleToken
	}
	player, err := s.lookUp(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return access.Identity{}, err
	}
	if err != nil || !hmac.Equal([]byte(token), []byte(sign(player, expires))) {
		return access.Identity{}, errStaleToken
	}
	return identityOf(player), nil
}
