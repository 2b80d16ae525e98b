package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/internal/play/grading"
)

// canaryVariable is in bubblewrap's environment, and must not reach a command's.
const canaryVariable = "WARREN_OUTSIDE_SANDBOX"

var probeLimits = Limits{
	CPU: 5 * time.Second, Idle: 5 * time.Second, Wall: time.Minute,
	Memory: 16 << 20, Processes: 8, Disk: 1 << 20, Files: 100, Output: 1 << 20,
}

// A probe is a shell script that tries to pass one confinement. Each is small and ends by itself.
type probe struct {
	confinement string
	script      string
	want        grading.Failure // if empty, the script must succeed
	cpu         time.Duration   // if set, replaces the usual limit
}

func probes(port int, network string) []probe {
	return []probe{
		{confinement: "hiding files", script: `test -r /given/file && ! test -e "$1" && ! test -e /etc/passwd`},
		{confinement: "protecting files", script: `for d in / /dev /given /usr/bin; do ! test -w $d || exit; done; ! true >/given/file`},
		{confinement: "hiding the environment", script: `test -z "$` + canaryVariable + `"`},
		{confinement: "cutting off the network", script: fmt.Sprintf(
			`n=$(readlink /proc/self/ns/net) && test "$n" != '%s' && ! bash -c ': <>/dev/tcp/127.0.0.1/%d'`, network, port)},
		{confinement: "filtering system calls", script: `grep -q '^Seccomp:.2' /proc/self/status && ! ipcmk -M 4096 && ! unshare -U true`},
		// Linux before 5.14 counts all of a user's processes against each sandbox's limit.
		{confinement: "counting each sandbox's processes apart (Linux 5.14 or later)", script: `true | true | true | true | true | true`},
		{confinement: "limiting processes", want: grading.TooManyProcesses,
			script: `for i in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; do sleep 2 & done; wait`},
		{confinement: "limiting memory", want: grading.TooMuchMemory, script: `dd if=/dev/zero bs=32768k count=1 | sleep 2`},
		{confinement: "limiting disk", want: grading.TooMuchDisk, script: `head -c 2097152 /dev/zero >file`},
		{confinement: "limiting output", want: grading.TooMuchOutput, script: `head -c 2097152 /dev/zero`},
		{confinement: "limiting CPU time", want: grading.TooSlow, cpu: clockTick,
			script: `i=0; while test $i -lt 1000000; do i=$((i+1)); done`},
	}
}

// selfTest starts a sandbox, and then tries each confinement.
func (s *Sandbox) selfTest(ctx context.Context) error {
	given, err := s.NewFolder([]grading.File{{Name: "file"}})
	if err != nil {
		return err
	}
	if err := s.try(ctx, given, probe{confinement: "running a command", script: "true"}); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("%w; %s", err, advise(err.Error(), os.DirFS("/proc/sys")))
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer listener.Close()
	network, err := os.Readlink("/proc/self/ns/net")
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range probes(listener.Addr().(*net.TCPAddr).Port, network) {
		group.Go(func() error { return s.try(ctx, given, p) })
	}
	return group.Wait()
}

func (s *Sandbox) try(ctx context.Context, given *Folder, p probe) error {
	limits := probeLimits
	limits.CPU = cmp.Or(p.cpu, limits.CPU)
	outcome, err := s.Run(ctx, Command{
		Args:   []string{"/bin/sh", "-c", p.script, "sh", given.path},
		Mounts: []Mount{{Folder: given, At: "/given"}},
		Limits: limits,
	})
	if err != nil {
		return err
	}
	if outcome.Failure != p.want || p.want == "" && !outcome.Succeeded() {
		return fmt.Errorf("the sandbox failed its test of %s, so no program will be run (the test ended with status %d: %.200q)",
			p.confinement, outcome.ExitCode, strings.TrimSpace(outcome.Problem+" "+outcome.Output))
	}
	return nil
}
