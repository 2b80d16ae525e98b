package datadir

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Each node of a cluster locks a file that is named for its lease. The system frees the lock when
// the process ends, however it ends. A node that is starting can therefore tell a node that has
// crashed from one that is only slow or cut off, without waiting for its lease to expire.
//
// Call these methods while holding [Dir.LockStartUp].

func (d Dir) nodesDir() string { return filepath.Join(d.Path, "nodes") }

// MarkNodeRunning records that the holder of a lease is running, until unmark is called or the process ends.
func (d Dir) MarkNodeRunning(leaseID string) (unmark func(), err error) {
	if err := os.MkdirAll(d.nodesDir(), 0o700); err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	file := filepath.Join("nodes", leaseID)
	unlock, err := d.tryLock(file, (*flock.Flock).TryLock, "another node on %s has this node's lease")
	if err != nil {
		return nil, err
	}
	return func() {
		unlock()
		_ = os.Remove(filepath.Join(d.Path, file)) // if this fails, the next node to start removes it
	}, nil
}

// ClearCrashedNodes calls release with the lease of each node that has crashed, and then forgets that node.
func (d Dir) ClearCrashedNodes(release func(leaseID string) error) error {
	entries, _ := os.ReadDir(d.nodesDir()) // the folder is missing until a node has run
	for _, entry := range entries {
		path := filepath.Join(d.nodesDir(), entry.Name())
		lock := flock.New(path)
		if crashed, _ := lock.TryLock(); !crashed { // after an error, the lease is left to expire
			continue
		}
		_ = lock.Close() // this only frees the lock
		if err := release(entry.Name()); err != nil {
			return err
		}
		_ = os.Remove(path) // releasing the lease again would do no harm
	}
	return nil
}
