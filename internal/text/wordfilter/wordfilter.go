// Package wordfilter keeps rude words out of names, codes and chat.
//
// It judges word by word, so that Cassandra, Nazir and Hancock keep their
// names. It knows English only, and is no substitute for a teacher.
package wordfilter

import (
	"regexp"
	"slices"
	"strings"

	goaway "github.com/TwiN/go-away"
)

var (
	wholeWords = goaway.NewProfanityDetector().WithExactWord(true).
			WithCustomDictionary(slices.Concat(goaway.DefaultProfanities, []string{"kkk", "hitler", "shitty", "pissed"}), nil, nil)
	// anywhere holds what is rude even inside a longer word.
	anywhere = goaway.NewProfanityDetector().WithCustomDictionary([]string{
		"fuck", "cunt", "bitch", "whore", "nigger", "nigga", "faggot", "asshole", "arsehole", "bastard", "bullshit",
		"shithead", "dickhead", "dumbass", "wanker", "penis", "vagina", "dildo", "blowjob", "retard", "masturbat", "pussy",
	}, []string{"scunthorpe", "penistone"}, nil)

	// part finds the words of a name such as BigWord_two.
	part = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	word = regexp.MustCompile(`\S+`)
)

// Rude reports whether a word, or a part of it, is offensive.
func Rude(text string) bool {
	isRude := func(word string) bool {
		word = strings.ToLower(word)
		return wholeWords.IsProfane(word) || wholeWords.IsProfane(strings.TrimSuffix(word, "s"))
	}
	// Digits stand in for letters only beside a letter: 455 is a number.
	parts := part.FindAllString(text, -1)
	return len(parts) > 0 && (anywhere.IsProfane(text) || isRude(text) || slices.ContainsFunc(parts, isRude))
}

// Mask stars out the rude words of a sentence.
func Mask(sentence string) string {
	return word.ReplaceAllStringFunc(sentence, func(w string) string {
		if Rude(w) {
			return "****"
		}
		return w
	})
}
