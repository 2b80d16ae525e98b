package school

import (
	"crypto/rand"
	"strings"
)

// codeAlphabet has no vowels, so a code never spells a word, and no two
// characters that look alike. Its length divides 256, so a random byte picks
// each character equally often.
const codeAlphabet = "CDFHJKMPRTWX3479"

// newEnrolCode returns a code of 40 random bits, such as CDFHJ-KMPRT.
func newEnrolCode() string {
	var code [10]byte
	_, _ = rand.Read(code[:]) // it never fails
	for i, pick := range code {
		code[i] = codeAlphabet[int(pick)%len(codeAlphabet)]
	}
	return normaliseEnrolCode(string(code[:]))
}

// normaliseEnrolCode returns a typed code in its stored form: in capitals, with
// no spaces, and with one dash in the middle.
func normaliseEnrolCode(typed string) string {
	code := []rune(strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(typed)))
	return string(code[:len(code)/2]) + "-" + string(code[len(code)/2:])
}
