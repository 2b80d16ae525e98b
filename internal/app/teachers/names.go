package teachers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/store"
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
func (t Teacher) ActorID() string { return actorPrefix + t.ID }

const actorPrefix = "teacher "

// idOf returns the ID of the teacher who is an actor.
func idOf(actor access.Actor) string { return strings.TrimPrefix(actor.ID, actorPrefix) }

// teacherID returns the ID of the teacher who has the key.
func (k Key) teacherID() string { return cmp.Or(k.id, k.Fingerprint()) }

// A staff is the teachers of a database and a file, at one moment.
type staff struct {
	teachers []Teacher
	keys     []Key
	byKey    map[string]int // indices into teachers, by fingerprint
}

// newStaff groups keys by teacher. If the database or any of a teacher's lines limits them, they are
// limited. Stored teachers keep their names, whatever the file says.
func newStaff(stored []store.Teacher, keys []Key) staff {
	s := staff{keys: keys, byKey: map[string]int{}}
	for _, teacher := range stored {
		s.teachers = append(s.teachers, Teacher(teacher))
	}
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
				s.teachers[len(stored)+at].Name = s.freeName(key.Name())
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

func (s staff) withID(id string) (Teacher, bool) {
	if at := s.indexOf(id); at >= 0 {
		return s.teachers[at], true
	}
	return Teacher{}, false
}

func (s staff) named(name string) (Teacher, bool) { return Named(s.teachers, name) }

// Named returns the teacher in a list who has a name, in any letter case, and reports whether there is one.
func Named(teachers []Teacher, name string) (Teacher, bool) {
	name = cleanName(name)
	if at := slices.IndexFunc(teachers, func(t Teacher) bool { return strings.EqualFold(t.Name, name) }); at >= 0 {
		return teachers[at], true
	}
	return Teacher{}, false
}

func (s staff) hasAdministratorBesides(teacher Teacher) bool {
	return slices.ContainsFunc(s.teachers, func(other Teacher) bool { return !other.OwnClassesOnly && other.ID != teacher.ID })
}

// keysOf returns each of a teacher's keys once, in the order of the file.
func (s staff) keysOf(teacher Teacher) (keys []Key) {
	for _, key := range s.keys {
		holder, _ := s.withKey(key.fingerprint)
		if holder.ID == teacher.ID && !slices.ContainsFunc(keys, func(k Key) bool { return k.fingerprint == key.fingerprint }) {
			keys = append(keys, key)
		}
	}
	return keys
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

var withoutQuoting = strings.NewReplacer(`"`, "", `\`, " ")

// cleanName returns a name in a form that an option can hold, and that can be typed at the prompt.
func cleanName(name string) string {
	return strings.Join(strings.Fields(withoutQuoting.Replace(styled.Clean(name))), " ")
}
