package room

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	mathrand "math/rand/v2"
	"regexp"
	"strings"
)

// codeLetters has no vowel, so a code is no word, and no letter that passes
// for a digit or for another of them.
const codeLetters = "CDHJKMPRTWXY"

// suggestive matches what could be read as rude with its vowels left out.
var suggestive = regexp.MustCompile(`CK|DK|DYK|CM|HJ|KY|PRK|PRC|TW[TK]|WHR|CRP|TRD|RPY|RPT|RPD|JRK|WTH|TCH|PHK|PHC|DCK|DMT|TTY`)

func newCode() string {
	for {
		var code strings.Builder
		for _, i := range mathrand.Perm(len(codeLetters))[:4] {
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
