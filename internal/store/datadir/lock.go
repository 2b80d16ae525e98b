package datadir

import (
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Each lock is held until unlock is called or the process ends. The data folder must exist.

// LockShared is for servers and backups. Any number of them may hold the lock at
// once, and they keep out a restore.
func (d Dir) LockShared() (unlock func(), err error) {
	return d.tryLock((*flock.Flock).TryRLock, "a restore is under way in %s: wait for it to finish")
}

// LockExclusive is for a restore or a move, which must have the folder to itself.
func (d Dir) LockExclusive() (unlock func(), err error) {
	return d.tryLock((*flock.Flock).TryLock, "a server is running on %s, or a backup or restore is: stop it first")
}

func (d Dir) tryLock(try func(*flock.Flock) (bool, error), refusal string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(d.Path, "lock"))
	locked, err := try(lock)
	if err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf(refusal, d.Path)
	}
	return func() { _ = lock.Close() }, nil
}

// LockHostKey waits for a separate lock, which nodes hold while they load the host
// key. If several start together and there is no key yet, only the first makes one.
func (d Dir) LockHostKey() (unlock func(), err error) {
	lock := flock.New(filepath.Join(d.Path, "starting"))
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	return func() { _ = lock.Close() }, nil
}
