//go:build unix

package bot

import (
	"os/exec"
	"syscall"
)

// startProcessGroup starts a command in a new process group. The returned function kills the
// command and any processes that it has started.
func startProcessGroup(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }, nil
}
