package catalog

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// A diskFolder is a folder on disk, as an [fs.FS]. It follows no link that leads
// out of the folder. Its Open never blocks, even if a file has been swapped for
// a named pipe.
type diskFolder struct{ root *os.Root }

func (d diskFolder) Open(name string) (fs.File, error) {
	return d.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (d diskFolder) Stat(name string) (fs.FileInfo, error) {
	return d.root.Stat(name)
}

// withDiskFolder opens dir, calls use with it, and closes it. Opening dir for
// each use means that a folder that has been replaced is noticed.
func withDiskFolder(dir string, use func(fs.FS) error) error {
	// OpenRoot would block on a named pipe.
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return errors.New("it is not a folder")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return use(diskFolder{root})
}

// withoutPath strips the system call and the raw path from a file error.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
