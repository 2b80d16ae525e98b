package account

import (
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	_ "embed"
	"fmt"
	"strings"
	"unicode"
)

//go:embed words.txt
var wordList string

// passWords are 256 short words that a child can spell, so one random byte picks one word.
var passWords = strings.Fields(wordList)

const (
	wordsInPass = 4
	// hashRounds is low, so that a whole school can log in at the start of a
	// lesson. That is acceptable because a pass is random and is used nowhere else.
	hashRounds = 4096
	// maxWaitingHashes is as many as the SSH logins that may be in progress by default.
	maxWaitingHashes = 4096
	hashScheme       = "pbkdf2-sha256"
)

// NewPass returns a random pass to show the player, and its hash to store.
func (s *Service) NewPass(ctx context.Context) (pass, hash string, err error) {
	pass = RandomPass(wordsInPass)
	err = s.hashing.Do(ctx, func() error {
		hash = HashPass(pass)
		return nil
	})
	return pass, hash, err
}

// RandomPass returns a pass of some words, each of which holds 8 random bits.
func RandomPass(length int) string {
	picks := make([]byte, length)
	_, _ = rand.Read(picks) // it never fails
	words := make([]string, length)
	for i, pick := range picks {
		words[i] = passWords[pick]
	}
	return strings.Join(words, "-")
}

// HashPass returns the form in which to store a new pass.
func HashPass(pass string) string { return hashPass(pass, rand.Text(), hashRounds) }

// hashPass returns the stored form of a pass. It ignores letter case, spaces and dashes.
func hashPass(pass, salt string, rounds int) string {
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(pass), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "")
	key, err := pbkdf2.Key(sha256.New, letters, []byte(salt), rounds, sha256.Size)
	if err != nil {
		panic(err) // only for a key length that SHA-256 cannot give
	}
	return fmt.Sprintf("%s %d %s %x", hashScheme, rounds, salt, key)
}

// PassMatches reports whether a pass is the one that has a stored hash.
func PassMatches(pass, hash string) bool {
	var (
		salt   string
		rounds int
	)
	if _, err := fmt.Sscanf(hash, hashScheme+" %d %s", &rounds, &salt); err != nil {
		return false
	}
	return subtle.ConstantTimeCompare([]byte(hashPass(pass, salt, rounds)), []byte(hash)) == 1
}
