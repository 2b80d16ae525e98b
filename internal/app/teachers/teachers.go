// Package teachers reads and extends the file of teachers' public keys.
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
	names   map[string]string // by fingerprint
	failure string            // why the last read failed, so that the failure is logged only once
	faulty  bool              // whether any line is ignored
}

// Open returns the list in the file at path, which need not exist. Lines that
// are not valid keys are logged and ignored.
func Open(path string, log *slog.Logger) *File { return &File{path: path, log: log} }

// Name returns the name of the teacher who has a key. See [Key.Name].
func (f *File) Name(fingerprint string) (name string, ok bool) {
	name, ok = f.current()[fingerprint]
	return name, ok
}

// Count returns the number of keys in the file.
func (f *File) Count() int { return len(f.current()) }

// IsEmpty reports whether the server is meant to have no teacher. It is false if the file cannot
// be read, or has a line that is not a valid key.
func (f *File) IsEmpty() bool {
	f.current()
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.names) == 0 && f.failure == "" && !f.faulty
}

// current returns the teachers' names by fingerprint, and parses the file again if
// its bytes have changed. Comparing only its size and time would miss one key being
// swapped for another. If the file cannot be read, nobody is a teacher.
func (f *File) current() map[string]string {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := read(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if f.failure != err.Error() {
			f.log.Warn("cannot read the teachers file, so nobody is a teacher", "cause", err)
		}
		f.failure = err.Error()
		return nil
	}
	f.failure = ""
	if bytes.Equal(data, f.data) {
		return f.names
	}
	keys, problems := parse(f.path, data)
	for _, problem := range problems {
		f.log.Warn("a line of the teachers file is ignored", "problem", problem)
	}
	f.data, f.names, f.faulty = data, make(map[string]string, len(keys)), len(problems) > 0
	for _, key := range keys {
		f.names[key.Fingerprint()] = key.Name()
	}
	return f.names
}
