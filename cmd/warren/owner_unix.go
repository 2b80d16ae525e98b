//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// asOwner has root act as the data folder's owner, so that the server can use
// the files that act makes. Anyone else acts as themselves.
func (f folders) asOwner(act func() error) (err error) {
	info, missing := os.Stat(f.Data)
	if missing != nil || os.Geteuid() != 0 {
		return act()
	}
	owner, group := info.Sys().(*syscall.Stat_t), os.Getegid()
	defer func() { err = errors.Join(err, syscall.Seteuid(0), syscall.Setegid(group)) }()
	if err := errors.Join(syscall.Setegid(int(owner.Gid)), syscall.Seteuid(int(owner.Uid))); err != nil {
		return fmt.Errorf("cannot act as the owner of %s: %w", f.Data, err)
	}
	return act()
}
