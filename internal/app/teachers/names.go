package teachers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warren/internal/text/styled"
)

// A Teacher is one person, who may have several keys.
type Teacher struct {
	// ID never changes, and classes belong to it. Name is what people type and read. No two
	// teachers have the same name, in any letter case.
	ID, Name       string
	OwnClassesOnly bool
}

// ActorID returns the ID that the teacher has as an actor, and in the database.
func (t Teacher) ActorID() string { return "teacher " + t.ID }

// teacherID returns the ID of the teacher who has the key.
func (k Key) teacherID() string { return cmp.Or(k.id, k.Fingerprint()) }

// A staff is the teachers that a file lists.
type staff struct {
	teachers []Teacher
	byKey    map[string]int // indices into teachers, by fingerprint
}

// newStaff groups keys by teacher. If any of a teacher's lines limits them, they are limited.
func newStaff(keys []Key) staff {
	s := staff{byKey: map[string]int{}}
	var firstKeys []Key
	for _, key := range keys {
		at, listed := s.byKey[key.Fingerprint()]
		if !listed {
			at = s.indexOf(key.teacherID())
		}
		if at < 0 {
			at = len(s.teachers)
			s.teachers, firstKeys = append(s.teachers, Teacher{ID: key.teacherID()}), append(firstKeys, key)
		}
		s.byKey[key.Fingerprint()] = at
		s.teachers[at].OwnClassesOnly = s.teachers[at].OwnClassesOnly || key.ownClassesOnly
	}
	// The name options come first, so that no comment can take a name from its teacher.
	for _, hasOption := range []bool{true, false} {
		for at, key := range firstKeys {
			if (key.name != "") == hasOption {
				s.teachers[at].Name = s.freeName(key.Name())
			}
		}
	}
	return s
}

func (s staff) indexOf(id string) int {
	return slices.IndexFunc(s.teachers, func(t Teacher) bool { return t.ID == id })
}

func (s staff) withKey(fingerprint string) (Teacher, bool) {
	if at, listed := s.byKey[fingerprint]; listed {
		return s.teachers[at], true
	}
	return Teacher{}, false
}

func (s staff) named(name string) (Teacher, bool) {
	if at := slices.IndexFunc(s.teachers, func(t Teacher) bool { return strings.EqualFold(t.Name, name) }); at >= 0 {
		return s.teachers[at], true
	}
	return Teacher{}, false
}

// freeName returns a name, with a number added if another teacher has it.
func (s staff) freeName(wanted string) string {
	for name, number := wanted, 2; ; number++ {
		if _, taken := s.named(name); !taken {
			return name
		}
		name = fmt.Sprintf("%s-%d", wanted, number)
	}
}

// cleanName returns a name in a form that an option can hold, and that can be typed at the prompt.
func cleanName(name string) string {
	return strings.Join(strings.Fields(strings.NewReplacer(`"`, "", `\`, " ").Replace(styled.Clean(name))), " ")
}
