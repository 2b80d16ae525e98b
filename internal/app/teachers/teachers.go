// Package teachers reads and extends the file that lists teachers and their public keys, and
// gives each teacher their rights.
package teachers

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
)

// A File is the list of teachers. It reads the file again for each question, so
// a key that is deleted loses its rights at once. It is safe for concurrent use.
type File struct {
	path string
	log  *slog.Logger

	mu      sync.Mutex // guards the fields below
	data    []byte
	staff   staff
	failure string // why the last read failed, so that the failure is logged only once
	faulty  bool   // whether any line is ignored
}

// Open returns the list in the file at path, which need not exist. Lines that
// are not valid keys are logged and ignored.
func Open(path string, log *slog.Logger) *File { return &File{path: path, log: log} }

// WithKey returns the teacher who has a key, and reports whether there is one.
func (f *File) WithKey(fingerprint string) (Teacher, bool) { return f.current().withKey(fingerprint) }

// Named returns the teacher who has a name, in any letter case, and reports whether there is one.
func (f *File) Named(name string) (Teacher, bool) { return f.current().named(cleanName(name)) }

// All returns the teachers, in the order of the file. The caller must not change the list.
func (f *File) All() []Teacher { return f.current().teachers }

// Count returns the number of keys in the file.
func (f *File) Count() int { return len(f.current().byKey) }

// IsEmpty reports whether the server is meant to have no teacher. It is false if the file cannot
// be read, or has a line that is not a valid key.
func (f *File) IsEmpty() bool {
	f.current()
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.staff.teachers) == 0 && f.failure == "" && !f.faulty
}

// current returns the teachers, and parses the file again if
// its bytes have changed. Comparing only its size and time would miss one key being
// swapped for another. If the file cannot be read, nobody is a teacher.
func (f *File) current() staff {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := read(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if f.failure != err.Error() {
			f.log.Warn("cannot read the teachers file, so nobody is a teacher", "cause", err)
		}
		f.failure = err.Error()
		return staff{}
	}
	f.failure = ""
	if bytes.Equal(data, f.data) {
		return f.staff
	}
	keys, problems := parse(f.path, data)
	for _, problem := range problems {
		f.log.Warn("a line of the teachers file is ignored", "problem", problem)
	}
	f.data, f.staff, f.faulty = data, newStaff(keys), len(problems) > 0
	return f.staff
}
