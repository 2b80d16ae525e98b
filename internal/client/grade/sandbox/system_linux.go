package sandbox

import (
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// processAttributes puts bubblewrap in a process group of its own, so that Ctrl-C reaches only the grader.
func processAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	if isRoot() {
		attributes.Credential = &syscall.Credential{Uid: sandboxUser, Gid: sandboxUser}
	}
	return attributes
}

// socketPair returns two connected sockets. Unlike a pipe, a socket cannot be opened again through /proc.
func socketPair() (ours, theirs *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(fds[0]), "control"), os.NewFile(uintptr(fds[1]), "control"), nil
}

// restrict sets the kernel's limits on the supervisor, from which the command inherits them. They
// bound what the command can do between two samples, and do not depend on the teacher's own limits.
func restrict(supervisor int, limits Limits) error {
	for resource, most := range map[int]uint64{
		// The kernel counts these in the sandbox's user namespace. It allows the supervisor
		// and a few too many, so that the watcher can see that the command is over its limit.
		unix.RLIMIT_NPROC:      uint64(limits.Processes) + 4,
		unix.RLIMIT_CPU:        2*uint64(limits.CPU.Seconds()) + 2,
		unix.RLIMIT_NOFILE:     256,
		unix.RLIMIT_STACK:      8 << 20,
		unix.RLIMIT_SIGPENDING: 1024,
		unix.RLIMIT_CORE:       1, // unlike 0, this also keeps a crash from the machine's crash reporter
	} {
		var ours unix.Rlimit
		if err := unix.Getrlimit(resource, &ours); err != nil {
			return err
		}
		most = min(most, ours.Max)
		if err := unix.Prlimit(supervisor, resource, &unix.Rlimit{Cur: most, Max: most}, nil); err != nil {
			return os.NewSyscallError("prlimit", err)
		}
	}
	// If the machine runs out of memory, the kernel should kill a sandbox before anything else.
	return os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", supervisor), []byte("1000"), 0)
}

// diskUse returns what is used of the file system that holds a folder, including deleted files that are still open.
func diskUse(folder *os.File) (bytes int64, files int, err error) {
	var stat unix.Statfs_t
	err = unix.Fstatfs(int(folder.Fd()), &stat)
	return int64(stat.Blocks-stat.Bfree) * int64(stat.Bsize), int(stat.Files - stat.Ffree), err //nolint:unconvert // Bsize is narrower on 32-bit machines
}
