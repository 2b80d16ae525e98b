package teachers

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"warren/internal/store"
)

// locked calls change while it holds the lock of the teachers file at path, which servers and commands share.
func locked(path string, change func() error) error {
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("cannot lock the teachers file: %w", err)
	}
	defer lock.Close()
	return change()
}

// edit lets change alter a draft of the file at path, and saves it if it differs. The caller holds the lock.
func edit(path string, stored []store.Teacher, change func(*draft) error) error {
	data, err := read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file := draft{text: string(data), stored: stored}
	switch err := change(&file); {
	case err != nil || file.text == string(data):
		return err
	case len(file.text) > maxKiB<<10:
		return fmt.Errorf("%s would be larger than its limit of %d KiB", path, maxKiB)
	}
	return file.save(path)
}

// A draft is the text of the teachers file while it is being changed, with the database's teachers.
type draft struct {
	text   string
	stored []store.Teacher
}

func (d *draft) keys() []Key {
	keys, _ := parse("", []byte(d.text))
	return keys
}

func (d *draft) staff() staff { return newStaff(d.stored, d.keys()) }

func (d *draft) lines() []string { return strings.Split(lineEnds.Replace(d.text), "\n") }

// deleteTeacher deletes every line that has one of a teacher's keys, or their ID. The others keep their names.
func (d *draft) deleteTeacher(teacher Teacher) {
	listed := d.staff()
	d.stored = slices.DeleteFunc(slices.Clone(d.stored), func(each store.Teacher) bool { return each.ID == teacher.ID })
	d.deleteLines(func(key Key) bool {
		holder, _ := listed.withKey(key.fingerprint)
		return holder.ID == teacher.ID || key.id == teacher.ID
	})
	for _, other := range d.staff().teachers {
		if before, found := listed.withID(other.ID); found && before != other { // such as staff-2, once staff has gone
			d.rewriteLines(before)
		}
	}
}

func (d *draft) deleteLines(matches func(Key) bool) {
	lines := d.lines()
	for _, key := range slices.Backward(d.keys()) {
		if matches(key) {
			lines = slices.Delete(lines, key.line-1, key.line)
			d.text = strings.Join(lines, "\n")
		}
	}
}

func (d *draft) appendLine(key Key) {
	if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		d.text += "\n"
	}
	d.text += key.entry() + "\n"
}

// rewriteLines writes a teacher's details on each of their lines, so that any may be deleted later.
func (d *draft) rewriteLines(teacher Teacher) {
	lines := d.lines()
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
