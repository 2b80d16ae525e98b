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

// MaxNameWidth is in screen cells.
const MaxNameWidth = 20

// LoadTestPrefix begins the names that a load test takes.
const LoadTestPrefix = "loadtest-"

// maxNameBytes leaves room for scripts that stack marks on a letter.
const maxNameBytes = 120

var (
	nameShape = regexp.MustCompile(`^\p{L}[\p{L}\p{M}\p{Nd}\x{200C}\x{200D}_.'-]*$`)
	// Persian and Sinhala spell with these joiners, which cannot be seen.
	withoutJoiners = strings.NewReplacer("\u200c", "", "\u200d", "")
	// PRECIS refuses a tablet's apostrophe, and takes the Thai and Lao vowel am only in two parts.
	asPRECIS    = strings.NewReplacer("’", "'", "\u0e33", "\u0e4d\u0e32", "\u0eb3", "\u0ecd\u0eb2")
	asSpelled   = strings.NewReplacer("\u0e4d\u0e32", "\u0e33", "\u0ecd\u0eb2", "\u0eb3")
	beyondASCII = regexp.MustCompile(`[[:^ascii:]]+`)
	reserved    = []string{
		"play", "teacher", "guest", "admin", "administrator", "root", "warren", "server", "system", "host",
		"moderator", "everyone", "all", "you",
	}
)

// ParseName checks that a name may be kept. Its error is for the player.
func ParseName(typed string) (store.Name, error) {
	if len(typed) > maxNameBytes || styled.Width(typed) > MaxNameWidth {
		return store.Name{}, safe.Errorf("That name is too long. It must fit in %d columns.", MaxNameWidth)
	}
	name := lookOf(typed)
	switch {
	case !nameShape.MatchString(name.Text):
		return store.Name{}, safe.Error("A name is one word that starts with a letter. It may also hold digits and - _ . '")
	case slices.ContainsFunc(reserved, func(word string) bool {
		// Ali and Al look too much like "all" for that word to be compared by look.
		return strings.EqualFold(name.Text, word) || (len(word) > 3 && alike(name, lookOf(word)))
	}):
		return store.Name{}, safe.Error("That name is reserved. Please choose another.")
	case wordfilter.Rude(name.Text) || wordfilter.Rude(latinised(name.Text)):
		return store.Name{}, safe.Error("That name is not allowed. Please choose another.")
	}
	return name, nil
}

// lookOf gives a name's keys, by Unicode's tables of confusable characters.
// One key cannot serve: Cyrillic В passes for B only in capitals, and Greek ν
// for v only in small letters. The text is empty for what can be no name.
func lookOf(typed string) store.Name {
	text, err := precis.UsernameCasePreserved.String(asPRECIS.Replace(typed))
	if err != nil {
		return store.Name{}
	}
	look := func(text string) string {
		text = confusables.Skeleton(strings.ToLower(confusables.Skeleton(withoutJoiners.Replace(text))))
		return strings.ReplaceAll(text, "i", "l") // since I is both i and, to the eye, l
	}
	return store.Name{Text: asSpelled.Replace(text), UpperKey: look(cases.Upper(language.Und).String(text)), LowerKey: look(strings.ToLower(text))}
}

// latinised swaps letters for the Latin ones that they pass for. It leaves ASCII
// alone, since the tables read m as rn and would make Pom rude.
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
