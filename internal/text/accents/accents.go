// Package accents compares text without regard to accents or letter case.
package accents

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// plainLetters spells the Latin letters that Unicode does not split into a letter and an accent.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th")

// Fold returns text in small letters and without accents, so that Émile is emile. It keeps
// the marks of other writing systems, such as the vowels of Hindi.
func Fold(text string) string {
	return plainLetters.Replace(Strip(strings.ToLower(text)))
}

// Strip removes the accents that Unicode can separate from their letters.
func Strip(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' { // the block of combining diacritical marks
			return -1
		}
		return r
	}, norm.NFD.String(text))
}
