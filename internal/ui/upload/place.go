package upload

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
)

const classesName = "classes"

// A place is a path within one of the two folders.
type place struct {
	root   *os.Root
	name   string
	shared bool // in the level folder
}

// within lends the place that a client's clean, absolute path names. Every
// operation passes through here, so this is where rights are checked.
func (s *session) within(remote string, use func(place) error) error {
	if err := s.allowed(); err != nil {
		return err
	}
	// A backslash separates folders on a Windows server.
	if strings.Contains(remote, "/.") || strings.Contains(remote, `\`) {
		return fmt.Errorf("%s: a name may not begin with a dot or hold a backslash", remote)
	}
	dir, p := s.LevelsDir, place{name: strings.TrimPrefix(remote, "/"), shared: true}
	if top, rest, _ := strings.Cut(p.name, "/"); strings.EqualFold(top, classesName) {
		dir, p = s.ClassesDir, place{name: rest}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	p.root, p.name = root, cmp.Or(p.name, ".")
	return use(p)
}

// open does not wait, as it otherwise would on a named pipe.
func (p place) open() (*os.File, error) {
	return p.root.OpenFile(p.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// save replaces a file in one step. The library skips the hidden draft.
func (p place) save(name string, data []byte) error {
	mode := fs.FileMode(0o600)
	if p.shared {
		mode = 0o666
	}
	draft := path.Join(path.Dir(name), ".upload-"+rand.Text())
	file, err := p.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = p.root.Rename(draft, name)
	}
	if err != nil {
		return errors.Join(err, p.root.Remove(draft))
	}
	return nil
}
