package mazes

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// disk is a real folder. No link leads out of it, and nothing in it blocks an
// open, as a file swapped for a named pipe otherwise would.
type disk struct{ root *os.Root }

func (d disk) Open(name string) (fs.File, error) {
	return d.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (d disk) Stat(name string) (fs.FileInfo, error) {
	return d.root.Stat(name)
}

// visitDisk opens dir afresh, and so follows a folder that has been replaced.
func visitDisk(dir string, use func(fs.FS) error) error {
	// OpenRoot would wait on a named pipe.
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return errors.New("it is not a folder")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return use(disk{root})
}

// reason strips the system call and the raw path from an error.
func reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
