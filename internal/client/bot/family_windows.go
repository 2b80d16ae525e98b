package bot

import (
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

// startProcessGroup starts a command in a new job object, the Windows form of a process
// group. The returned function kills the command and any processes that it has started.
func startProcessGroup(command *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _, _ = windows.TerminateJobObject(job, 1), windows.CloseHandle(job) }
	if err := command.Start(); err != nil {
		kill()
		return nil, err
	}
	// Assigning the process fails if it has already exited, which the game loop will notice.
	err = command.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err != nil {
		kill()
		return nil, errors.Join(err, command.Process.Kill())
	}
	return kill, nil
}
