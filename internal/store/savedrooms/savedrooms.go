// Package savedrooms keeps a file for each open room, so that rooms outlast a restart.
//
// Rooms are not in the database because they hold guests' games, which must be gone when the
// room is, and must not reach a backup. They also change every second, and must neither delay
// the database's writer nor depend on it.
package savedrooms

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

const ending = ".json"

// A Folder is the path of the folder of saved rooms, which need not exist yet. All of a server's
// nodes share it. Each writes only the rooms whose codes belong to it.
type Folder string

func (f Folder) file(code string) string { return filepath.Join(string(f), code+ending) }

// Write replaces a room's file. After a crash, the file is either the old one or the new one.
func (f Folder) Write(code string, data []byte) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(f.file(code), bytes.NewReader(data))
}

// Read returns what was last written for a room.
func (f Folder) Read(code string) ([]byte, error) { return os.ReadFile(f.file(code)) }

// Has reports whether a room has a file. The code may be anything that a player has typed.
func (f Folder) Has(code string) bool {
	_, err := os.Stat(f.file(code))
	return filepath.IsLocal(code) && err == nil
}

// Codes lists the rooms that have files, most recently written first.
func (f Folder) Codes() ([]string, error) {
	entries, err := f.entries()
	var codes []string
	written := map[string]time.Time{}
	for _, entry := range entries {
		code, isRoom := strings.CutSuffix(entry.Name(), ending)
		if !isRoom {
			continue
		}
		codes = append(codes, code)
		if info, err := entry.Info(); err == nil {
			written[code] = info.ModTime()
		}
	}
	slices.SortStableFunc(codes, func(a, b string) int { return written[b].Compare(written[a]) })
	return codes, err
}

// Delete removes a room's file, and any draft of it that a crash has left.
func (f Folder) Delete(code string) error {
	return f.deleteIf(func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), code+ending) })
}

// DeleteOlderThan removes the files that have not been written for some time.
func (f Folder) DeleteOlderThan(age time.Duration) error {
	return f.deleteIf(func(entry fs.DirEntry) bool {
		info, err := entry.Info()
		return err == nil && time.Since(info.ModTime()) > age
	})
}

// DeleteAll removes every saved room.
func (f Folder) DeleteAll() error { return os.RemoveAll(string(f)) }

func (f Folder) deleteIf(unwanted func(fs.DirEntry) bool) error {
	entries, err := f.entries()
	for _, entry := range entries {
		if unwanted(entry) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(string(f), entry.Name())))
		}
	}
	return err
}

func (f Folder) entries() ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}
