package sandbox

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowedCalls are the system calls that compilers and ordinary programs use. Among those left out are the ones
// that hold memory where the watcher cannot see it (memfd_create, System V IPC, io_uring, vmsplice, setsockopt),
// that outlive a sandbox (keyrings), that control another process (ptrace), and socket.
const allowedCalls = `
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range
	open openat openat2 creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock ioctl
	stat fstat lstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
	link linkat symlink symlinkat mknod mknodat chmod fchmod fchmodat chown fchown lchown fchownat umask
	truncate ftruncate fallocate fsync fdatasync fadvise64 utime utimes utimensat futimesat
	getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
	eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
	socketpair sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
	brk munmap mremap mprotect madvise mincore msync membarrier
	clone clone3 fork vfork execve execveat exit exit_group wait4 waitid pidfd_open pidfd_send_signal
	futex set_tid_address set_robust_list rseq arch_prctl prctl
	kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
	rt_sigqueueinfo rt_tgsigqueueinfo sigaltstack pause restart_syscall
	nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times alarm getitimer setitimer
	timer_create timer_settime timer_gettime timer_getoverrun timer_delete
	getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups capget
	setuid setgid setresuid setresgid getpgid getpgrp setpgid getsid setsid
	getrlimit setrlimit getrusage getpriority sysinfo uname getrandom getcpu
	sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min`

// systemCallFilter returns the seccomp program, in the form that bubblewrap reads. Any call that it does not
// allow, including every call of another architecture, fails with ENOSYS as it would on an older kernel.
func systemCallFilter() ([]byte, error) {
	machine, err := arch.GetInfo("")
	if err != nil {
		return nil, fmt.Errorf("students' programs cannot be confined on this kind of processor: %w", err)
	}
	names := slices.DeleteFunc(strings.Fields(allowedCalls), func(name string) bool {
		_, exists := machine.SyscallNames[name]
		return !exists
	})
	when := func(name string, argument uint32, operation seccomp.Operation, value uint64) seccomp.NameWithConditions {
		return seccomp.NameWithConditions{Name: name, Conditions: []seccomp.Condition{{Argument: argument, Operation: operation, Value: value}}}
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{
		{Action: seccomp.ActionAllow, Names: names},
		// The order matters. After a condition fails, the library compares the argument, in place of the
		// call's number, with the rules that follow. No flags that are refused here equal prlimit64's number.
		{Action: seccomp.ActionAllow, NamesWithCondtions: []seccomp.NameWithConditions{
			// Memory that is both shared and anonymous stays allocated when no process has it resident.
			when("mmap", 3, seccomp.BitsNotSet, unix.MAP_SHARED),
			when("mmap", 3, seccomp.BitsNotSet, unix.MAP_ANONYMOUS),
			// A process may change its own limits, but not the supervisor's.
			when("prlimit64", 0, seccomp.Equal, 0),
		}},
	}}
	instructions, err := policy.Assemble()
	if err != nil {
		return nil, err
	}
	// The library's default action can only be EPERM, on which C libraries do not fall back to an older call.
	instructions[len(instructions)-1] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
	program, err := bpf.Assemble(instructions)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.NativeEndian, program)
}
