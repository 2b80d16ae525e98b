package teachers

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// Add puts keys in the file at path, all of them or none. It never widens a teacher's rights.
func Add(path string, keys []Key, request Request) ([]Addition, error) {
	if request.Name != "" && cleanName(request.Name) == "" {
		return nil, fmt.Errorf("%q cannot be a teacher's name", request.Name)
	}
	request.Name = cleanName(request.Name)
	data, err := read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file := draft{text: string(data)}
	var additions []Addition
	for _, key := range keys {
		addition, err := file.add(key, request)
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
			additions[i].StillAdministrators = file.administratorsLike(addition.Teacher)
		}
	}
	switch {
	case file.text == string(data):
		return additions, nil
	case len(file.text) > maxKiB<<10:
		return nil, fmt.Errorf("%s would be larger than its limit of %d KiB", path, maxKiB)
	}
	return additions, file.save(path)
}

// A draft is the text of the teachers file while it is being changed.
type draft struct{ text string }

func (d *draft) keys() []Key {
	keys, _ := parse("", []byte(d.text))
	return keys
}

func (d *draft) add(key Key, request Request) (Addition, error) {
	listed := newStaff(d.keys())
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
	keys := d.keys()
	listed := newStaff(keys)
	for _, key := range keys {
		holder, _ := listed.withKey(key.Fingerprint())
		isAlike := func(own Key) bool {
			return own.teacherID() == teacher.ID && strings.EqualFold(own.comment, key.comment)
		}
		if !holder.OwnClassesOnly && key.comment != "" && slices.ContainsFunc(keys, isAlike) && !slices.Contains(names, holder.Name) {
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

func (d *draft) appendLine(key Key) {
	if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		d.text += "\n"
	}
	d.text += key.entry() + "\n"
}

// rewriteLines writes a teacher's details on each of their lines, so that any may be deleted later.
func (d *draft) rewriteLines(teacher Teacher) {
	lines := strings.Split(lineEnds.Replace(d.text), "\n")
	for _, key := range d.keys() {
		if key.teacherID() == teacher.ID {
			lines[key.line-1] = key.heldBy(teacher).entry()
		}
	}
	d.text = strings.Join(lines, "\n")
}

// save writes a new file and renames it, so that a running server never reads half of one.
func (d *draft) save(path string) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".teachers-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(d.text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
