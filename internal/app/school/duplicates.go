package school

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"warren/internal/app/access"
	"warren/internal/text/accents"
)

// A Duplicate is two players who are probably one student. Into is the older, and so the one to keep.
type Duplicate struct {
	Player, Into string
	// Why completes the sentence "They have".
	Why string
}

// maxLikeOne limits the duplicates that are reported for one student.
const maxLikeOne = 3

// Duplicates lists the members of a class who are probably the same student as another player
// whom the teacher reaches.
func (s *Service) Duplicates(ctx context.Context, actor access.Actor, class Class) ([]Duplicate, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return nil, err
	}
	known, err := s.knownTo(ctx, actor)
	if err != nil {
		return nil, err
	}
	return findDuplicates(class, known), nil
}

// A likeness is a sign that two players with the same key are one student.
type likeness struct {
	why   string
	key   func(*person) string
	holds func(a, b *person) bool
}

func likenessesIn(class Class) []likeness {
	return []likeness{
		{"the same e-mail address", emailOf, func(_, _ *person) bool { return true }},
		{"the same ID and a similar name", idOf, (*person).sharesAWord},
		{"the same name", nameOf, func(a, b *person) bool { return !conflict(a.id, b.id) }},
		{"nearly the same name", firstWord, func(a, b *person) bool { return !conflict(a.id, b.id) && b.isIn(class) && a.hasNameOf(b) }},
		{"a player name that fits the real name", firstWord, unnamedClassmate(class)},
		{"a player name that fits the real name", runTogether, unnamedClassmate(class)},
	}
}

// unnamedClassmate holds if both are or were in a class, and just one has a real name. The other enrolled with the code.
func unnamedClassmate(class Class) func(a, b *person) bool {
	return func(a, b *person) bool { return (a.name == "") != (b.name == "") && (b.isIn(class) || b.wasIn(class)) }
}

// firstWord returns the first word of the real name, or else the letters of the player name.
func firstWord(p *person) string {
	if len(p.words) == 0 {
		return runTogether(p)
	}
	return p.words[0]
}

// runTogether returns the real name without its spaces, or else the letters of the player name.
func runTogether(p *person) string {
	if len(p.words) == 0 {
		return strings.Join(strings.FieldsFunc(accents.Fold(p.Player), func(r rune) bool { return unicode.IsDigit(r) || unicode.IsPunct(r) }), "")
	}
	return strings.Join(p.words, "")
}

// findDuplicates compares a class's members with all the known students, who are in order of age.
func findDuplicates(class Class, known []*person) (duplicates []Duplicate) {
	age := map[*person]int{}
	for i, p := range known {
		age[p] = i
	}
	like := map[*person][]*person{}
	for _, sign := range likenessesIn(class) {
		index := indexBy(known, sign.key)
		for _, member := range known {
			if !member.isIn(class) {
				continue
			}
			for _, other := range index[sign.key(member)] {
				if len(like[member]) >= maxLikeOne {
					break
				}
				if other == member || slices.Contains(like[member], other) || !sign.holds(member, other) {
					continue
				}
				like[member], like[other] = append(like[member], other), append(like[other], member)
				older, newer := known[min(age[member], age[other])], known[max(age[member], age[other])]
				duplicates = append(duplicates, Duplicate{Player: newer.Player, Into: older.Player, Why: sign.why})
			}
		}
	}
	return duplicates
}
