//go:build !linux

package e2e

import "syscall"

// dieWithTests does nothing here, because only Linux offers it.
func dieWithTests() *syscall.SysProcAttr { return nil }
