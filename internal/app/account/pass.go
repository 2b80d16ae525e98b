package account

import (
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

// passWords are 256 short words that a child can spell, so each is one byte.
var passWords = strings.Fields(wordList)

const (
	wordsInPass = 4
	// A pass is random and opens nothing but a game, so its hash is kept cheap
	// enough for a whole school to log in at the bell.
	hashRounds = 4096
	hashScheme = "pbkdf2-sha256"
)

// NewPass returns a pass, and the hash to store.
func NewPass() (pass, hash string) {
	var picks [wordsInPass]byte
	_, _ = rand.Read(picks[:]) // it never fails
	words := make([]string, len(picks))
	for i, pick := range picks {
		words[i] = passWords[pick]
	}
	pass = strings.Join(words, "-")
	return pass, hashPass(pass, rand.Text(), hashRounds)
}

// hashPass counts the letters alone, so case, spaces and dashes make no difference.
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

func passMatches(pass, hash string) bool {
	var (
		salt   string
		rounds int
	)
	if _, err := fmt.Sscanf(hash, hashScheme+" %d %s", &rounds, &salt); err != nil {
		return false
	}
	return subtle.ConstantTimeCompare([]byte(hashPass(pass, salt, rounds)), []byte(hash)) == 1
}
