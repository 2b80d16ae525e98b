package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"warren/internal/store"
)

// restoreMarker returns the path of a file that exists while a restore runs. If it is there at
// any other time, a restore was killed, and the folders may hold a mixture of old and new files.
func (d Dir) restoreMarker() string { return filepath.Join(d.Path, "restoring") }

// CheckRestoreFinished returns an error if a restore has begun and not finished.
func (d Dir) CheckRestoreFinished() error {
	if _, err := os.Stat(d.restoreMarker()); err != nil {
		return nil //nolint:nilerr // the caller's next step reports a folder that it cannot use
	}
	return fmt.Errorf("a restore into %s did not finish, so files may be missing. Run warren restore again", d.Path)
}

// BeginRestore records that a restore has begun. Call it while holding [Dir.LockExclusive].
func (d Dir) BeginRestore() error {
	if err := os.WriteFile(d.restoreMarker(), nil, 0o600); err != nil {
		return fmt.Errorf("cannot use the data folder: %w", err)
	}
	store.SyncFolder(d.Path)
	return nil
}

// EndRestore records that the data is whole again.
func (d Dir) EndRestore() error {
	defer store.SyncFolder(d.Path)
	return os.Remove(d.restoreMarker())
}

// ExplainDamage adds what to do about it to an error that wraps [store.ErrDamaged], and returns
// any other error unchanged. The error must be about the folder's own SQLite file.
func (d Dir) ExplainDamage(err error) error {
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	return fmt.Errorf("%w. Nothing was changed. Put a backup in its place with warren restore. "+
		"Or, to start again with no players, move %s and any -wal file out of the folder", err, filepath.Base(d.SQLiteFile()))
}
