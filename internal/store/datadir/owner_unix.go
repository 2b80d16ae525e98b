//go:build unix

package datadir

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// AsOwner calls act. If the process is running as root, it first takes on the identity
// of the data folder's owner, so that the server can use the files that act makes.
func (d Dir) AsOwner(act func() error) (err error) {
	info, missing := os.Stat(d.Path)
	if missing != nil || os.Geteuid() != 0 {
		return act()
	}
	owner, group := info.Sys().(*syscall.Stat_t), os.Getegid()
	defer func() { err = errors.Join(err, syscall.Seteuid(0), syscall.Setegid(group)) }()
	if err := errors.Join(syscall.Setegid(int(owner.Gid)), syscall.Seteuid(int(owner.Uid))); err != nil {
		return fmt.Errorf("cannot act as the owner of %s: %w", d.Path, err)
	}
	return act()
}
