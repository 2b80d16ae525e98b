package roster

import (
	"crypto/rand"
	"strings"
)

// codeAlphabet has no vowel, so spells no word, and no two signs that look alike.
// Its length divides 256, so a random byte picks each as often.
const codeAlphabet = "CDFHJKMPRTWX3479"

// NewCode returns an enrol code of 40 random bits.
func NewCode() string {
	var code [10]byte
	_, _ = rand.Read(code[:]) // it never fails
	for i, pick := range code {
		code[i] = codeAlphabet[int(pick)%len(codeAlphabet)]
	}
	return ParseCode(string(code[:]))
}

// ParseCode spells a code as [NewCode] does, whatever its case, spaces and dashes.
func ParseCode(typed string) string {
	code := []rune(strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(typed)))
	return string(code[:len(code)/2]) + "-" + string(code[len(code)/2:])
}
