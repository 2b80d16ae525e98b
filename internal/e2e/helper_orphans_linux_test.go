package e2e

import "syscall"

// dieWithTests makes the kernel kill a child process when the tests exit.
// A timeout or a panic ends the tests without running their cleanups.
func dieWithTests() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
