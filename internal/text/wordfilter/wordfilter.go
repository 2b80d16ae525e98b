// Package wordfilter keeps rude words out of names, codes and chat.
//
// It mostly matches whole words, so that names such as Cassandra, Nazir and
// Hancock are allowed. It knows only English, and is no substitute for a teacher.
package wordfilter

import (
	"regexp"
	"slices"
	"strings"

	goaway "github.com/TwiN/go-away"
)

var (
	// wholeWords detects words that are rude only on their own.
	wholeWords = goaway.NewProfanityDetector().WithExactWord(true).
			WithCustomDictionary(slices.Concat(goaway.DefaultProfanities, []string{"kkk", "hitler", "shitty", "pissed"}), nil, nil)
	// substrings detects words that are rude even inside a longer word.
	substrings = goaway.NewProfanityDetector().WithCustomDictionary([]string{
		"fuck", "cunt", "bitch", "whore", "nigger", "nigga", "faggot", "asshole", "arsehole", "bastard", "bullshit",
		"shithead", "dickhead", "dumbass", "wanker", "penis", "vagina", "dildo", "blowjob", "retard", "masturbat", "pussy",
	}, []string{"scunthorpe", "penistone"}, nil)

	// wordPart matches each part of a name, such as Big, Word and two in
	// BigWord_two.
	wordPart = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	word     = regexp.MustCompile(`\S+`)
)

// Rude reports whether a word, or a part of it, is offensive.
func Rude(text string) bool {
	isRude := func(word string) bool {
		word = strings.ToLower(word)
		return wholeWords.IsProfane(word) || wholeWords.IsProfane(strings.TrimSuffix(word, "s"))
	}
	// The detectors read digits as letters, so text with no letters, such as 455, is exempt.
	parts := wordPart.FindAllString(text, -1)
	return len(parts) > 0 && (substrings.IsProfane(text) || isRude(text) || slices.ContainsFunc(parts, isRude))
}

// Mask replaces each rude word of a sentence with four asterisks.
func Mask(sentence string) string {
	return word.ReplaceAllStringFunc(sentence, func(w string) string {
		if Rude(w) {
			return "****"
		}
		return w
	})
}
