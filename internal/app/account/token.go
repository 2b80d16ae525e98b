package account

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	// tokenLife is how long a token works. A browser gets a new one each time it logs in.
	tokenLife = 30 * 24 * time.Hour
	// maxLogouts is how many of one player's log-outs are remembered.
	maxLogouts = 1000
)

const errStaleToken = safe.Error("This browser no longer remembers you. Please log in again.")

// A token is the player's name, the time at which it expires, the ID of a log-in and a signature,
// with spaces between them. A token that is renewed keeps its log-in's ID, so that logging out
// ends every copy. Tokens from older versions have no ID, and their signature serves as one.

// Token returns a string with which a browser can log in as a named player again, without the
// pass. It renews previous, which is the same player's token, or is empty for a new log-in.
//
// Tokens are not stored. Each is signed with the hash of the player's pass, so replacing the
// pass makes all their tokens invalid.
func Token(who access.Identity, previous string) string {
	login := rand.Text()
	if previous != "" {
		login = loginOf(previous)
	}
	expires := strconv.FormatInt(time.Now().Add(tokenLife).Unix(), 10)
	return sign(who, expires+" "+login)
}

// loginOf returns the log-in's ID from a token that is known to be well formed.
func loginOf(token string) string { return strings.Fields(token)[2] }

// sign returns the token whose fields between the name and the signature are terms.
func sign(who access.Identity, terms string) string {
	mac := hmac.New(sha256.New, []byte(who.PassHash))
	fmt.Fprintln(mac, who.ID, terms)
	return fmt.Sprintf("%s %s %x", who.Name, terms, mac.Sum(nil))
}

// CheckToken returns the player whom a token was made for.
func (s *Service) CheckToken(ctx context.Context, token string) (access.Identity, error) {
	fields := strings.Fields(token)
	if len(fields) < 3 {
		return access.Identity{}, errStaleToken
	}
	if expires, err := strconv.ParseInt(fields[1], 10, 64); err != nil || time.Now().Unix() > expires {
		return access.Identity{}, errStaleToken
	}
	player, err := s.lookUp(ctx, fields[0])
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return access.Identity{}, err
	}
	who, terms := identityOf(player), strings.Join(fields[1:len(fields)-1], " ")
	if err != nil || !hmac.Equal([]byte(token), []byte(sign(who, terms))) {
		return access.Identity{}, errStaleToken
	}
	switch ended, err := s.store.HasLoggedOut(ctx, who.ID, loginOf(token)); {
	case err != nil:
		return access.Identity{}, err
	case ended:
		return access.Identity{}, errStaleToken
	}
	return who, nil
}

// RevokeToken ends the log-in that a token belongs to. The player's other browsers stay logged
// in. It does nothing if the token does not work.
func (s *Service) RevokeToken(ctx context.Context, token string) error {
	who, err := s.CheckToken(ctx, token)
	if errors.Is(err, errStaleToken) {
		return nil
	} else if err != nil {
		return err
	}
	// A session that is still running may renew the token after this, so one life would not do.
	return s.store.AddLogout(ctx, who.ID, loginOf(token), time.Now().Add(-2*tokenLife), maxLogouts)
}
