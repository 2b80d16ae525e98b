//go:build unix

package bot

import (
	"os/exec"
	"syscall"
)

// startFamily starts a command so that kill reaches its descendants too.
func startFamily(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }, nil
}
