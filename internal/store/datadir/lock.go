package datadir

import (
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Each lock is held until unlock is called or the process ends. The data folder must exist.

// LockShared is for backups. Any number of them may hold the lock at once, along with
// servers, and they keep out a restore. It also refuses a folder whose last restore did not finish.
func (d Dir) LockShared() (unlock func(), err error) {
	unlock, err = d.tryLock("lock", (*flock.Flock).TryRLock, "a restore is under way in %s: wait for it to finish")
	if err != nil {
		return nil, err
	}
	if err := d.CheckRestoreFinished(); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// LockForServer is like [Dir.LockShared], but a server that uses SQLite also keeps out every other
// server, because neither would hear of the other's bans or pauses. Nodes on PostgreSQL may share
// the folder.
func (d Dir) LockForServer() (unlock func(), err error) {
	unlockShared, err := d.LockShared()
	if err != nil {
		return nil, err
	}
	try := (*flock.Flock).TryLock
	if d.Postgres != "" {
		try = (*flock.Flock).TryRLock
	}
	unlockServing, err := d.tryLock("serving", try, "another server is already running on %s: stop it, or give this one its own --data folder")
	if err != nil {
		unlockShared()
		return nil, err
	}
	return func() {
		unlockServing()
		unlockShared()
	}, nil
}

// LockExclusive is for a restore or a move, which must have the folder to itself.
func (d Dir) LockExclusive() (unlock func(), err error) {
	return d.tryLock("lock", (*flock.Flock).TryLock, "a server is running on %s, or a backup or restore is: stop it first")
}

func (d Dir) tryLock(file string, try func(*flock.Flock) (bool, error), refusal string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(d.Path, file))
	locked, err := try(lock)
	if err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf(refusal, d.Path)
	}
	return func() { _ = lock.Close() }, nil
}

// LockStartUp waits for a separate lock, which nodes hold while they load the host key and
// while they take a slot. If several start together and there is no key yet, only the first makes one.
func (d Dir) LockStartUp() (unlock func(), err error) {
	lock := flock.New(filepath.Join(d.Path, "starting"))
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	return func() { _ = lock.Close() }, nil
}
