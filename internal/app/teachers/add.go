package teachers

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"warren/internal/store"
)

// A Request says whose keys are being added.
type Request struct {
	// Name names one new teacher, and For one who is listed already. If both are empty, each key
	// is a new teacher's, who is named for its comment.
	Name, For      string
	OwnClassesOnly bool
}

// An Outcome says what adding a key did.
type Outcome int

// The outcomes. Limited means that the key was an administrator's, who now reaches only their classes.
const (
	Unchanged Outcome = iota
	NewTeacher
	NewKey
	Limited
)

// An Addition is the result of adding one key.
type Addition struct {
	Teacher Teacher
	Outcome Outcome
	// TakenName is the name that a new teacher would have had, if another teacher did not have it.
	TakenName string
	// StillAdministrators names the administrators who have a key with the same comment as one of a
	// teacher who has just been limited. They may be the same person.
	StillAdministrators []string
}

// Add puts keys in the file at path, all of them or none, given the teachers that the database
// holds. It never widens a teacher's rights.
func Add(path string, stored []store.Teacher, keys []Key, request Request) (additions []Addition, err error) {
	if request.Name != "" && cleanName(request.Name) == "" {
		return nil, fmt.Errorf("%q cannot be a teacher's name", request.Name)
	}
	request.Name = cleanName(request.Name)
	err = locked(path, func() error {
		return edit(path, stored, func(file *draft) (err error) {
			additions, err = file.addAll(keys, request)
			return err
		})
	})
	return additions, err
}

func (d *draft) addAll(keys []Key, request Request) (additions []Addition, err error) {
	for _, key := range keys {
		addition, err := d.add(key, request)
		if err != nil {
			return nil, err
		}
		if request.Name != "" { // the other keys are the same teacher's
			request.Name, request.For = "", addition.Teacher.Name
		}
		additions = append(additions, addition)
	}
	for i, addition := range additions {
		if addition.Outcome == Limited {
			additions[i].StillAdministrators = d.administratorsLike(addition.Teacher)
		}
	}
	return additions, nil
}

func (d *draft) add(key Key, request Request) (Addition, error) {
	listed := d.staff()
	teacher, hasKey := listed.withKey(key.Fingerprint())
	wanted := cmp.Or(request.For, request.Name)
	namesake, nameTaken := listed.named(wanted)
	addition := Addition{Teacher: teacher}
	switch {
	case hasKey && wanted != "" && namesake != teacher:
		return Addition{}, fmt.Errorf("that key belongs to the teacher %s: to rename them, edit the teachers file", teacher.Name)
	case hasKey:
	case request.For != "" && !nameTaken:
		return Addition{}, fmt.Errorf("no teacher is called %s: to add one, use --name", request.For)
	case request.For != "":
		addition = Addition{Teacher: namesake, Outcome: NewKey}
		d.appendLine(key.heldBy(namesake))
	case nameTaken:
		return Addition{}, fmt.Errorf("there is a teacher called %s already: choose another name, or use --for if the key is theirs", namesake.Name)
	default:
		return d.addTeacher(listed, key, request), nil
	}
	if request.OwnClassesOnly && !addition.Teacher.OwnClassesOnly {
		addition.Teacher.OwnClassesOnly, addition.Outcome = true, Limited
		d.rewriteLines(addition.Teacher)
	}
	return addition, nil
}

// administratorsLike names the administrators who have a key with the same comment as one of a teacher's.
func (d *draft) administratorsLike(teacher Teacher) (names []string) {
	listed := d.staff()
	for _, key := range listed.keys {
		holder, _ := listed.withKey(key.Fingerprint())
		isAlike := func(own Key) bool {
			return own.teacherID() == teacher.ID && strings.EqualFold(own.comment, key.comment)
		}
		if !holder.OwnClassesOnly && key.comment != "" && slices.ContainsFunc(listed.keys, isAlike) && !slices.Contains(names, holder.Name) {
			names = append(names, holder.Name)
		}
	}
	return names
}

func (d *draft) addTeacher(listed staff, key Key, request Request) Addition {
	wanted := cmp.Or(request.Name, key.Name())
	teacher := Teacher{ID: key.Fingerprint(), Name: listed.freeName(wanted), OwnClassesOnly: request.OwnClassesOnly}
	if listed.indexOf(teacher.ID) >= 0 { // the key was once another teacher's first
		teacher.ID = rand.Text()
	}
	if teacher != (Teacher{ID: key.Fingerprint(), Name: key.Name()}) { // or else a plain line says it all
		key = key.heldBy(teacher)
	}
	d.appendLine(key)
	addition := Addition{Teacher: teacher, Outcome: NewTeacher}
	if teacher.Name != wanted {
		addition.TakenName = wanted
	}
	return addition
}
