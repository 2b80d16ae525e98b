package school

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"warren/internal/app/access"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/accents"
)

// A person is a student's record, with the forms in which its parts are compared.
type person struct {
	store.KnownStudent
	// words are those of the real name, without accents or capitals. name has them sorted and joined.
	words           []string
	name, id, email string
	// classes names the teacher's own classes that the student is in now.
	classes []string
	// inOthersClass is true if they are also in a class that the teacher does not reach.
	inOthersClass bool
}

func newPerson(s store.KnownStudent) *person {
	words := strings.FieldsFunc(apostrophes.Replace(accents.Fold(s.RealName)), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	return &person{
		KnownStudent: s, words: words, name: strings.Join(slices.Sorted(slices.Values(words)), " "),
		id: roster.IDKey(s.StudentID), email: strings.ToLower(s.Email),
	}
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

func (p *person) isIn(class Class) bool  { return slices.Contains(p.ClassIDs, class.ID) }
func (p *person) wasIn(class Class) bool { return slices.Contains(p.FormerClassIDs, class.ID) }

// same reports whether two values are both known, and equal.
func same(a, b string) bool { return a != "" && a == b }

// conflict reports whether two values are both known, and differ.
func conflict(a, b string) bool { return a != "" && b != "" && a != b }

// sharesAWord reports whether two real names have a word in common.
func (p *person) sharesAWord(other *person) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return slices.Contains(other.words, word) })
}

// hasNameOf reports whether two real names are the same, apart from added words such as a middle name.
func (p *person) hasNameOf(other *person) bool {
	short, long := p.words, other.words
	if len(short) > len(long) {
		short, long = long, short
	}
	return same(p.name, other.name) ||
		len(short) > 1 && len(short) < len(long) && !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) })
}

// mayBeRenamed reports whether two real names begin with the same word, as they do after a change of
// family name, or differ only by spaces and by words that are shortened or respelled.
func (p *person) mayBeRenamed(other *person) bool {
	return firstWord(p) == firstWord(other) || runTogether(p) == runTogether(other) || slices.EqualFunc(p.words, other.words, isFormOf)
}

// isFormOf reports whether one word begins the other, or lacks one of its letters after the first.
// A changed letter is not enough, since Maria and Mario may be twins.
func isFormOf(a, b string) bool {
	short, long := []rune(a), []rune(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	common := 0
	for common < len(short) && short[common] == long[common] {
		common++
	}
	return common == len(short) || common > 0 && slices.Equal(short[common:], long[common+1:])
}

// knownTo returns the students whom a teacher reaches, oldest first: those who are or were in
// the teacher's classes. An administrator also reaches those whose classes have been deleted.
func (s *Service) knownTo(ctx context.Context, actor access.Actor) ([]*person, error) {
	classes, err := s.reachedClasses(ctx, actor)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for _, class := range classes {
		names[class.ID] = class.Name
	}
	all, err := s.store.KnownStudents(ctx)
	var known []*person
	for _, student := range all {
		if !actor.IsAdministrator() && !slices.ContainsFunc(slices.Concat(student.ClassIDs, student.FormerClassIDs), func(id string) bool { return names[id] != "" }) {
			continue
		}
		p := newPerson(student)
		for _, id := range student.ClassIDs {
			if name := names[id]; name != "" {
				p.classes = append(p.classes, name)
			}
		}
		slices.Sort(p.classes)
		p.inOthersClass = len(student.ClassIDs) > len(p.classes)
		known = append(known, p)
	}
	return known, err
}

// indexBy groups people by a key, in their order. It leaves out those whose key is empty.
func indexBy(people []*person, key func(*person) string) map[string][]*person {
	index := map[string][]*person{}
	for _, p := range people {
		if k := key(p); k != "" {
			index[k] = append(index[k], p)
		}
	}
	return index
}

func emailOf(p *person) string { return p.email }
func idOf(p *person) string    { return p.id }
func nameOf(p *person) string  { return p.name }
