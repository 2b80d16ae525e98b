package finder

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"

	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// A seed is enough to print a level's answer with "warren generate", so a room that asks
// for a random level gets one with an opaque name, such as maze:kdwrtpxchm. The letters
// are a random token, and the seed is a keyed hash of them. Nothing is stored. The name
// is sealed until the room's round is over, and from then on finds the same level again.

const (
	// tokenLetters has 16 letters, so a random byte picks each equally often. It has no
	// vowels, so a token is never a word such as "random".
	tokenLetters = "bcdfghjkmnprtwxz"
	tokenLength  = 10
)

var opaqueName = regexp.MustCompile(fmt.Sprintf(`^(.+):([%s]{%d})$`, tokenLetters, tokenLength))

const errSealed = safe.Error("That level belongs to a race that is not over yet. You can have it after the round.")

// Rooms says which opaque names are sealed.
type Rooms interface {
	// IsSealed reports whether any room is yet to finish its round on a level whose
	// name ends with the token.
	IsSealed(token string) bool
}

// FindForRoom is like [Finder.Find], but a random level gets an opaque name. It reports
// whether it made one, in which case the room must keep that name sealed.
func (f *Finder) FindForRoom(ctx context.Context, r Request) (entry catalog.Entry, sealed bool, err error) {
	if found, err := f.library.LookUp(r.Name, r.Kind, r.Visible); err == nil && found.RandomRecipe() != "" {
		entry, err = f.findOpaque(ctx, r, found.RandomRecipe(), newToken())
		return entry, true, err
	}
	entry, err = f.Find(ctx, r)
	return entry, false, err
}

// CheckUnsealed returns an error if a level's name is an opaque one that is still sealed.
func (f *Finder) CheckUnsealed(name string) error {
	if _, token, isOpaque := f.parseOpaque(name); isOpaque && f.rooms.IsSealed(token) {
		return errSealed
	}
	return nil
}

func newToken() string {
	var token [tokenLength]byte
	_, _ = rand.Read(token[:]) // it never fails
	for i, pick := range token {
		token[i] = tokenLetters[int(pick)%len(tokenLetters)]
	}
	return string(token[:])
}

func (f *Finder) parseOpaque(name string) (recipe, token string, isOpaque bool) {
	match := opaqueName.FindStringSubmatch(strings.ToLower(strings.Trim(name, `"' `)))
	if match == nil || !f.library.Games().IsRecipe(match[1]) {
		return "", "", false
	}
	return match[1], match[2], true
}

func (f *Finder) findOpaque(ctx context.Context, r Request, recipe, token string) (catalog.Entry, error) {
	mac := hmac.New(sha256.New, f.secret)
	mac.Write([]byte("opaque level " + token))
	seed := fmt.Sprint(binary.BigEndian.Uint64(mac.Sum(nil)))

	r.Name = recipe + ":" + seed
	entry, err := f.Find(ctx, r)
	// Both the level's name and any refusal have the seed in them.
	if refusal, refused := safe.As(err); refused {
		err = safe.Error(strings.ReplaceAll(refusal.Error(), seed, token))
	}
	entry.Name = strings.Replace(entry.Name, seed, token, 1)
	return entry, err
}
