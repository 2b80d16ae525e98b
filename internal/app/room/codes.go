package room

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	mathrand "math/rand/v2"
	"regexp"
	"strings"
)

// codeLetters has no vowel, so a code is no word, and no letter that passes
// for a digit or for another of them.
const codeLetters = "CDHJKMPRTWXY"

const codeLength = 4

// suggestive matches what could be read as rude with its vowels left out.
var suggestive = regexp.MustCompile(`CK|DK|DYK|CM|HJ|KY|PRK|PRC|TW[TK]|WHR|CRP|TRD|RPY|RPT|RPD|JRK|WTH|TCH|PHK|PHC|DCK|DMT|TTY`)

// Nodes share the codes out by slot, so that opening a room asks nothing of the
// others, and a code says where its room is.
const (
	Slots = 16
	// MaxRoomsInSlot is a little under the codes that the poorest slot has.
	MaxRoomsInSlot = 500
)

// SlotOf takes a code in capitals.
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

// newSecret need only outlast five minutes of guesses at one a second.
func newSecret() string {
	var b [4]byte
	_, _ = rand.Read(b[:]) // it never fails
	return fmt.Sprintf("%06d", binary.BigEndian.Uint32(b[:])%1_000_000)
}
