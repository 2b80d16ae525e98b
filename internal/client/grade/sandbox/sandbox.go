// Package sandbox runs a command that nobody trusts, under bubblewrap.
//
// The command has no network, and sees only the machine's installed programs and the folders that
// it is given. It can write only to a small file system in memory, which ends with it. A watcher adds
// up what all its processes use, and stops them at a limit. None of this needs cgroups or root.
package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// A Sandbox starts commands, each in a fresh confinement of its own. It is safe for concurrent use.
type Sandbox struct {
	bwrap  string
	system []string // bubblewrap's arguments that show the installed programs
	filter []byte   // the seccomp program
	temp   string   // holds every Folder
	vmstat string   // the path of the kernel's counts of memory events
}

// New returns a Sandbox once it has tried each confinement. Otherwise its error says what is missing.
// It also refuses if a command could see one of the private paths, such as the teacher's key.
func New(ctx context.Context, private ...string) (*Sandbox, error) {
	filter, err := systemCallFilter()
	if err != nil {
		return nil, err
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("bubblewrap is not installed, and students' programs are never run without it: " + installAdvice)
	}
	s := &Sandbox{bwrap: bwrap, system: systemArguments(), filter: filter, vmstat: "/proc/vmstat"}
	if s.temp, err = os.MkdirTemp("", "warren-grade-"); err != nil {
		return nil, err
	}
	err = errors.Join(giveToSandboxUser(s.temp), checkHidden(append([]string{s.temp}, private...)))
	if err == nil {
		err = s.selfTest(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes every Folder. Call it after the last command has ended.
func (s *Sandbox) Close() error { return os.RemoveAll(s.temp) }

// sandboxUser is the user and group that root runs commands as, because the kernel does not limit
// root's processes. Unlike nobody (65534), it is not a user that services run as.
const sandboxUser = 65533

func isRoot() bool { return os.Geteuid() == 0 }

func giveToSandboxUser(path string) error {
	if !isRoot() {
		return nil
	}
	return os.Chown(path, sandboxUser, sandboxUser)
}
