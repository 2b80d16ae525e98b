package account

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/secure/precis"

	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/text/wordfilter"
)

// MaxNameWidth is the widest that a name may be, in screen cells.
const MaxNameWidth = 20

// LoadTestPrefix is the start of every name that a load test registers.
const LoadTestPrefix = "loadtest-"

// maxNameBytes is generous because some writing systems stack several marks on one letter.
const maxNameBytes = 120

var (
	nameShape = regexp.MustCompile(`^\p{L}[\p{L}\p{M}\p{Nd}\x{200C}\x{200D}_.'-]*$`)
	// Persian and Sinhala need these two invisible joiners, so a name may hold them.
	// They are removed before names are compared.
	withoutJoiners = strings.NewReplacer("\u200c", "", "\u200d", "")
	// PRECIS (RFC 8265) refuses the curly apostrophe that tablets type, and accepts the
	// Thai and Lao vowel "am" only as two characters. toPRECIS rewrites both, and
	// fromPRECIS joins the vowel again.
	toPRECIS    = strings.NewReplacer("’", "'", "\u0e33", "\u0e4d\u0e32", "\u0eb3", "\u0ecd\u0eb2")
	fromPRECIS  = strings.NewReplacer("\u0e4d\u0e32", "\u0e33", "\u0ecd\u0eb2", "\u0eb3")
	notALetter  = regexp.MustCompile(`[^\p{L}\p{M}]+`)
	beyondASCII = regexp.MustCompile(`[[:^ascii:]]+`)
	reserved    = []string{
		"play", "teacher", "guest", "admin", "administrator", "root", "warren", "server", "system", "host",
		"moderator", "everyone", "all", "you",
	}
)

// ParseName checks a name that a player has chosen, and returns it in the form that is stored.
// It does not check whether the name is free.
func ParseName(typed string) (store.Name, error) {
	name, err := parseName(typed)
	if err == nil && (wordfilter.Rude(name.Text) || wordfilter.Rude(latinised(name.Text))) {
		return store.Name{}, safe.Error("That name is not allowed. Please choose another.")
	}
	return name, err
}

// ParseTeachersChoice is like [ParseName], for a name that a teacher or a roster gives to a
// player. The word filter does not apply, and the name may stand beside any that looks different.
func ParseTeachersChoice(typed string) (store.Name, error) {
	name, err := parseName(typed)
	name.DiffersFrom = func(other string) bool { return lookDifferent(name.Text, other) }
	return name, err
}

func parseName(typed string) (store.Name, error) {
	if len(typed) > maxNameBytes || styled.Width(typed) > MaxNameWidth {
		return store.Name{}, safe.Errorf("That name is too long. It must fit in %d columns.", MaxNameWidth)
	}
	name := normaliseName(typed)
	switch {
	case !nameShape.MatchString(name.Text):
		return store.Name{}, safe.Error("A name is one word that starts with a letter. It may also hold digits and - _ . '")
	case isReserved(name):
		return store.Name{}, safe.Error("That name is reserved. Please choose another.")
	}
	return name, nil
}

// isReserved reports whether a name could pass for one of the reserved words. Digits and
// punctuation do not disguise one, and "teacher" may not be any part of a name.
func isReserved(name store.Name) bool {
	letters := normaliseName(notALetter.ReplaceAllString(name.Text, ""))
	teacher := normaliseName("teacher")
	if strings.Contains(letters.UpperKey, teacher.UpperKey) || strings.Contains(letters.LowerKey, teacher.LowerKey) {
		return true
	}
	return slices.ContainsFunc(reserved, func(word string) bool {
		if len(word) <= 3 { // Ali and Al1 look too much like "all" for it to be compared by its keys
			return strings.EqualFold(name.Text, word)
		}
		// The name itself is compared too, because a digit can stand for a letter, as in R00t.
		return alike(name, normaliseName(word)) || alike(letters, normaliseName(word))
	})
}

// LookAlike reports whether two names count as the same name.
func LookAlike(a, b string) bool {
	first, second := normaliseName(a), normaliseName(b)
	return first.Text != "" && alike(first, second) && !lookDifferent(first.Text, second.Text)
}

// lookDifferent reports whether two names that share a key can be told apart as they are
// written. Keys treat i and l as one letter, because I looks like l. That joins Bill and BiII,
// but also Lisa and Ilsa.
func lookDifferent(a, b string) bool {
	lowerA, lowerB := strings.ToLower(a), strings.ToLower(b)
	return lowerA != lowerB && strings.ReplaceAll(lowerA, "i", "l") == strings.ReplaceAll(lowerB, "i", "l") &&
		confusables.Skeleton(a) != confusables.Skeleton(b)
}

// normaliseName returns a name in its standard form, with its two lookup keys. Names that look alike
// share a key, according to Unicode's tables of confusable characters.
//
// One key would not be enough: Cyrillic В looks like B only in capitals, and Greek
// ν looks like v only in small letters. The keys are stored, so changing how they
// are computed needs a migration. The result is zero if PRECIS refuses the text.
func normaliseName(typed string) store.Name {
	text, err := precis.UsernameCasePreserved.String(toPRECIS.Replace(typed))
	if err != nil {
		return store.Name{}
	}
	key := func(text string) string {
		text = confusables.Skeleton(strings.ToLower(confusables.Skeleton(withoutJoiners.Replace(text))))
		return strings.ReplaceAll(text, "i", "l") // I is the capital of i, and looks like l
	}
	return store.Name{Text: fromPRECIS.Replace(text), UpperKey: key(cases.Upper(language.Und).String(text)), LowerKey: key(strings.ToLower(text))}
}

// latinised replaces letters with the Latin letters that they look like. It leaves
// ASCII alone, because the tables turn m into rn, which would make Pom a rude word.
func latinised(text string) string {
	return beyondASCII.ReplaceAllStringFunc(withoutJoiners.Replace(text), confusables.Skeleton)
}

func alike(a, b store.Name) bool { return a.UpperKey == b.UpperKey || a.LowerKey == b.LowerKey }

var (
	guestMoods = strings.Fields(`Bold Brave Bright Calm Clever Cosy Daring Eager Fleet Gentle Happy Jolly Keen Kind Lively
		Lucky Merry Mighty Nimble Noble Plucky Proud Quick Quiet Sharp Snug Spry Steady Sunny Swift Wise Witty`)
	guestAnimals = strings.Fields(`Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lark Lemur Llama
		Lynx Marten Mole Moose Newt Otter Owl Panda Puffin Rabbit Raven Robin Seal Stoat Tiger Vole Wren`)
)

func guestName() string {
	return fmt.Sprint(guestMoods[rand.IntN(len(guestMoods))], guestAnimals[rand.IntN(len(guestAnimals))], 10+rand.IntN(59))
}
