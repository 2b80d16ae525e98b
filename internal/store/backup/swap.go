package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"warren/internal/store"
)

// A swap replaces some entries of a folder in a way that can be undone. The caller writes
// the new entries in stagingDir, calls commit, and finally calls cleanUp. Every rename stays
// within the folder, so the folder may be a mount point or on any file system.
type swap struct {
	folder     string
	created    bool   // newSwap had to create the folder
	stagingDir string // holds the new entries until commit
	oldDir     string // holds the old entries after commit; empty if there were none
	moves      []move // the renames done so far, for undo
}

type move struct{ from, to string }

const stagingPrefix = ".restoring-"

// newSwap makes a staging folder, and removes any that a killed restore left behind.
func newSwap(folder string) (*swap, error) {
	for _, path := range tempFolders(folder, stagingPrefix) {
		_ = os.RemoveAll(path) // one that stays does no harm
	}
	_, err := os.Stat(folder)
	s := &swap{folder: folder, created: errors.Is(err, fs.ErrNotExist)}
	err = os.MkdirAll(folder, 0o777)
	if err == nil {
		s.stagingDir, err = os.MkdirTemp(folder, stagingPrefix)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", folder, withoutPath(err))
	}
	return s, nil
}

// commit moves the entries for which replaced returns true into oldDir, and then moves the
// staged entries into the folder.
func (s *swap) commit(replaced func(name string) bool) error {
	old, err := os.ReadDir(s.folder)
	if err != nil {
		return err
	}
	staged, err := os.ReadDir(s.stagingDir)
	if err != nil {
		return err
	}
	old = slices.DeleteFunc(old, func(entry fs.DirEntry) bool { return !replaced(entry.Name()) })
	if len(old) > 0 {
		if s.oldDir, err = os.MkdirTemp(s.folder, time.Now().Format(".replaced-2006-01-02-150405-")); err != nil {
			return err
		}
	}
	if err := s.move(old, s.folder, s.oldDir); err != nil {
		return err
	}
	defer store.SyncFolder(s.folder)
	return s.move(staged, s.stagingDir, s.folder)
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
			return fmt.Errorf("%w from %s: %w", ErrNotUndone, s.oldDir, err)
		}
	}
	s.moves = nil
	if s.oldDir == "" {
		return nil
	}
	return os.Remove(s.oldDir)
}

// cleanUp removes the staging folder. It also removes the folder itself, if newSwap created
// it and nothing was moved into it.
func (s *swap) cleanUp() {
	_ = os.RemoveAll(s.stagingDir)
	if s.created && len(s.moves) == 0 {
		_ = os.Remove(s.folder)
	}
}
