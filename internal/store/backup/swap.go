package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A swap replaces entries of a folder. It renames only within the folder, which
// may therefore be a mount point, or on any file system.
type swap struct {
	folder string
	made   bool   // the folder did not exist
	stage  string // holds the new entries until commit
	aside  string // holds the old ones after it, if there were any
	moves  []move
}

type move struct{ from, to string }

func newSwap(folder string) (*swap, error) {
	_, err := os.Stat(folder)
	s := &swap{folder: folder, made: errors.Is(err, fs.ErrNotExist)}
	if err = os.MkdirAll(folder, 0o777); err == nil {
		s.stage, err = os.MkdirTemp(folder, ".restoring-")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", folder, withoutPath(err))
	}
	return s, nil
}

// commit moves the replaced entries aside, and the staged ones in.
func (s *swap) commit(replaced func(name string) bool) error {
	old, err := os.ReadDir(s.folder)
	if err != nil {
		return err
	}
	staged, err := os.ReadDir(s.stage)
	if err != nil {
		return err
	}
	old = slices.DeleteFunc(old, func(entry fs.DirEntry) bool { return !replaced(entry.Name()) })
	if len(old) > 0 {
		if s.aside, err = os.MkdirTemp(s.folder, time.Now().Format(".replaced-2006-01-02-150405-")); err != nil {
			return err
		}
	}
	if err := s.move(old, s.folder, s.aside); err != nil {
		return err
	}
	return s.move(staged, s.stage, s.folder)
}

func (s *swap) move(entries []fs.DirEntry, from, to string) error {
	for _, entry := range entries {
		m := move{filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())}
		if err := os.Rename(m.from, m.to); err != nil {
			return err
		}
		s.moves = append(s.moves, m)
	}
	return nil
}

// undo reverses as much of a commit as was done.
func (s *swap) undo() error {
	for _, m := range slices.Backward(s.moves) {
		if err := os.Rename(m.to, m.from); err != nil {
			return fmt.Errorf("cannot put back the files in %s: %w", s.aside, err)
		}
	}
	s.moves = nil
	if s.aside == "" {
		return nil
	}
	return os.Remove(s.aside)
}

func (s *swap) clearUp() {
	_ = os.RemoveAll(s.stage)
	if s.made && len(s.moves) == 0 {
		_ = os.Remove(s.folder)
	}
}
