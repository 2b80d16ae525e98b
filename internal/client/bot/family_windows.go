package bot

import (
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

// startFamily starts a command so that kill reaches its descendants too.
func startFamily(command *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _, _ = windows.TerminateJobObject(job, 1), windows.CloseHandle(job) }
	if err := command.Start(); err != nil {
		kill()
		return nil, err
	}
	// Joining fails if the program has ended already, which the game finds out.
	err = command.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err != nil {
		kill()
		return nil, errors.Join(err, command.Process.Kill())
	}
	return kill, nil
}
