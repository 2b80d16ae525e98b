package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A backup works in a scratch folder beside its destination. It locks a file in that folder
// before it puts anything else there, and holds the lock until it has finished. A folder that
// has other files and is not locked was therefore left by a backup that was killed.
const (
	scratchPrefix = ".warren-backup-"
	scratchLock   = "lock"
	// emptyScratchAge is the age at which a scratch folder with no other files counts as
	// abandoned. A younger one may belong to a backup that is about to lock it.
	emptyScratchAge = time.Hour
)

// newScratch makes a locked scratch folder in parent. Call remove when the backup has finished.
func newScratch(parent string) (path string, remove func(), err error) {
	path, err = os.MkdirTemp(parent, scratchPrefix)
	if err != nil {
		return "", nil, fmt.Errorf("cannot write in %s: %w", parent, withoutPath(err))
	}
	lock := flock.New(filepath.Join(path, scratchLock))
	// On a file system that has no locks, other backups cannot lock the file either, and so
	// they leave the folder alone.
	_ = lock.Lock()
	return path, func() {
		_ = lock.Close() // Windows cannot delete an open file
		_ = os.RemoveAll(path)
	}, nil
}

// removeAbandonedScratch removes the scratch folders that killed backups left in parent. It
// ignores errors, because a folder may belong to another user.
func removeAbandonedScratch(parent string) {
	for _, path := range tempFolders(parent, scratchPrefix) {
		if isAbandoned(path) {
			_ = os.RemoveAll(path)
		}
	}
}

func isAbandoned(scratch string) bool {
	entries, err := os.ReadDir(scratch)
	if err != nil {
		return false
	}
	if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() != scratchLock }) {
		info, err := os.Stat(scratch)
		if err != nil || time.Since(info.ModTime()) < emptyScratchAge {
			return false
		}
	}
	lock := flock.New(filepath.Join(scratch, scratchLock), flock.SetFlag(os.O_RDWR))
	defer lock.Close()
	locked, err := lock.TryLock()
	return locked || errors.Is(err, fs.ErrNotExist) // older releases made no lock file
}

// tempFolders returns the paths of the folders in parent that [os.MkdirTemp] could have made
// with prefix. Their names are the prefix and a number.
func tempFolders(parent, prefix string) (paths []string) {
	entries, _ := os.ReadDir(parent) // the caller's next step reports a folder that it cannot use
	for _, entry := range entries {
		number, ok := strings.CutPrefix(entry.Name(), prefix)
		if ok && entry.IsDir() && number != "" && strings.Trim(number, "0123456789") == "" {
			paths = append(paths, filepath.Join(parent, entry.Name()))
		}
	}
	return paths
}
