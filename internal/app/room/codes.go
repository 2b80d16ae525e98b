package room

import (
	"context"
	"crypto/rand"
	"hash/crc32"
	mathrand "math/rand/v2"
	"regexp"
	"strings"
	"time"

	"warren/internal/fair"
)

// codeLetters has no vowels, so a room's code never spells a word. None of its
// letters looks like a digit or like another of them.
const codeLetters = "CDHJKMPRTWXY"

const codeLength = 4

// suggestive matches letters that could be read as a rude word without its vowels.
var suggestive = regexp.MustCompile(`CK|DK|DYK|CM|HJ|KY|PRK|PRC|TW[TK]|WHR|CRP|TRD|RPY|RPT|RPD|JRK|WTH|TCH|PHK|PHC|DCK|DMT|TTY`)

// Every code belongs to one of 16 slots, and each node holds one slot. A node can
// therefore open a room without asking the others, and a code tells any node where
// its room is.
const (
	Slots = 16
	// MaxRoomsInSlot limits the rooms on one node of several. It is a little less
	// than the number of codes in the smallest slot.
	MaxRoomsInSlot = 500
)

// SlotOf returns the slot that a code belongs to. The code must be in capitals.
func SlotOf(code string) int { return int(crc32.ChecksumIEEE([]byte(code)) % Slots) }

func newCode() string {
	for {
		var code strings.Builder
		for _, i := range mathrand.Perm(len(codeLetters))[:codeLength] {
			code.WriteByte(codeLetters[i])
		}
		if !suggestive.MatchString(code.String()) {
			return code.String()
		}
	}
}

// wrongCodeWait is how long a refusal to enter a room is delayed.
const wrongCodeWait = 500 * time.Millisecond

// DelayRefusal waits for a moment. Call it before refusing a code that someone typed, to
// slow down anyone who is guessing codes or seats' secrets. A right code is never delayed.
func DelayRefusal(ctx context.Context) { fair.Penalise(ctx, wrongCodeWait) }

const (
	// secretAlphabet has no two characters that look alike. Its length divides 256, so
	// a random byte picks each character equally often.
	secretAlphabet = "CDFHJKMPRTWX3479"
	// secretLength gives 44 random bits. At 100,000 guesses a second, a full room's seats
	// would be safe for four days on average, and they are kept for an hour at most.
	secretLength = 11
)

func newSecret() string {
	var secret [secretLength]byte
	_, _ = rand.Read(secret[:]) // it never fails
	for i, pick := range secret {
		secret[i] = secretAlphabet[int(pick)%len(secretAlphabet)]
	}
	return string(secret[:])
}
