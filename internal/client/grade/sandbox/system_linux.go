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

// kernelLimits returns the prlimit command that starts the supervisor. The kernel's limits bound what a
// command can do between two samples, and keep the teacher's own soft limits from changing a verdict.
func kernelLimits(limits Limits) []string {
	option := func(name string, resource int, most uint64) string {
		var ours unix.Rlimit
		if unix.Getrlimit(resource, &ours) == nil {
			most = min(most, ours.Max)
		}
		return fmt.Sprintf("--%s=%d", name, most)
	}
	return []string{
		"prlimit",
		// The kernel counts these in the sandbox's user namespace. It allows the supervisor
		// and a few too many, so that the watcher can see that the command is over its limit.
		option("nproc", unix.RLIMIT_NPROC, uint64(limits.Processes)+4),
		option("cpu", unix.RLIMIT_CPU, 2*uint64(limits.CPU.Seconds())+2),
		option("nofile", unix.RLIMIT_NOFILE, 256),
		option("stack", unix.RLIMIT_STACK, 8<<20),
		option("sigpending", unix.RLIMIT_SIGPENDING, 1024),
		option("core", unix.RLIMIT_CORE, 1), // unlike 0, this also keeps a crash from the machine's crash reporter
	}
}

// diskUse returns what is used of the file system that holds a folder, including deleted files that are still open.
func diskUse(folder *os.File) (bytes int64, files int, err error) {
	var stat unix.Statfs_t
	err = unix.Fstatfs(int(folder.Fd()), &stat)
	return int64(stat.Blocks-stat.Bfree) * int64(stat.Bsize), int(stat.Files - stat.Ffree), err //nolint:unconvert // Bsize is narrower on 32-bit machines
}
