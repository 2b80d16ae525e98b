//go:build !linux

package sandbox

import (
	"errors"
	"os"
	"syscall"
)

var errNotLinux = errors.New("students' programs can be confined only on Linux: run warren grade on a Linux machine")

// systemCallFilter makes New refuse, so the functions below it are never reached.
func systemCallFilter() ([]byte, error) { return nil, errNotLinux }

func processAttributes() *syscall.SysProcAttr        { return nil }
func socketPair() (ours, theirs *os.File, err error) { return nil, nil, errNotLinux }
func kernelLimits(Limits) []string                   { return nil }
func diskUse(*os.File) (int64, int, error)           { return 0, 0, errNotLinux }
