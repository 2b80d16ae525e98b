// Package teachers reads and extends the file of teachers' public keys.
package teachers

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
)

// A File says who is a teacher. It is safe for concurrent use.
type File struct {
	path string
	log  *slog.Logger

	mu      sync.Mutex // guards the rest
	data    []byte
	names   map[string]string // by fingerprint
	failure string            // why the last read failed, so as to log it once
}

// Open follows the file at path, which need not exist. Lines that cannot be
// used are logged.
func Open(path string, log *slog.Logger) *File { return &File{path: path, log: log} }

// Name gives the comment of a listed key, or failing that its fingerprint.
func (f *File) Name(fingerprint string) (name string, ok bool) {
	name, ok = f.current()[fingerprint]
	return name, ok
}

// Count tells how many keys are listed.
func (f *File) Count() int { return len(f.current()) }

// current compares the file's bytes, since size and time miss one key swapped
// for another. A file that cannot be read lists nobody.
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
	keys, faults := parse(f.path, data)
	for _, fault := range faults {
		f.log.Warn("a line of the teachers file is ignored", "problem", fault)
	}
	f.data, f.names = data, make(map[string]string, len(keys))
	for _, key := range keys {
		f.names[key.Fingerprint()] = key.Name()
	}
	return f.names
}
