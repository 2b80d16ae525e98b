package teachers

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
)

// A File is the teachers file. It is read again for each question, so
// a key that is deleted loses its rights at once. It is safe for concurrent use.
type File struct {
	path string
	log  *slog.Logger

	mu      sync.Mutex // guards the fields below
	data    []byte
	parsed  []Key
	failure string // why the last read failed, so that the failure is logged only once
	faulty  bool   // whether any line is ignored
}

// Open returns the file at path, which need not exist. Lines that
// are not valid keys are logged and ignored.
func Open(path string, log *slog.Logger) *File { return &File{path: path, log: log} }

// isEmpty reports whether the file is missing, or has neither a key nor a fault.
func (f *File) isEmpty() bool {
	f.keys()
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.parsed) == 0 && f.failure == "" && !f.faulty
}

// keys returns the file's keys, and parses it again if its bytes have changed. Comparing only its
// size and time would miss one key being swapped for another. If the file cannot be read, it has no keys.
func (f *File) keys() []Key {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, err := read(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if f.failure != err.Error() {
			f.log.Warn("cannot read the teachers file, so no key is a teacher's", "cause", err)
		}
		f.failure = err.Error()
		return nil
	}
	f.failure = ""
	if bytes.Equal(data, f.data) {
		return f.parsed
	}
	keys, problems := parse(f.path, data)
	for _, problem := range problems {
		f.log.Warn("a line of the teachers file is ignored", "problem", problem)
	}
	f.data, f.parsed, f.faulty = data, keys, len(problems) > 0
	return f.parsed
}
