//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"warren/internal/play/grading"
	"warren/internal/testkit/playtest"
)

var testLimits = Limits{
	CPU: 20 * time.Second, Idle: 20 * time.Second, Wall: 2 * time.Minute,
	Memory: 64 << 20, Processes: 16, Disk: 4 << 20, Files: 100, Output: 1 << 20,
}

func newSandbox(t testing.TB) *Sandbox {
	t.Helper()
	for _, tool := range []string{"bwrap", "/usr/bin/python3"} {
		_, err := exec.LookPath(tool)
		playtest.Require(t, err)
	}
	s, err := New(t.Context())
	playtest.Check(t, err)
	t.Cleanup(func() { playtest.Check(t, s.Close()) })
	return s
}

func python(script string) Command {
	const imports = "import ctypes, mmap, os, signal, socket, sys, threading, time\n"
	return Command{Args: []string{"python3", "-c", imports + script}, Limits: testLimits}
}

func shell(script string) Command {
	return Command{Args: []string{"sh", "-c", script}, Limits: testLimits}
}

func run(t testing.TB, s *Sandbox, c Command) Outcome {
	t.Helper()
	outcome, err := s.Run(t.Context(), c)
	playtest.Check(t, err)
	return outcome
}

// Each program uses about twice its allowance, and then ends by itself.
func TestALimitStopsTheWholeProgram(t *testing.T) {
	s := newSandbox(t)
	const (
		children = "for _ in range(%d):\n  if os.fork() == 0:\n    %s\n    os._exit(0)\n"
		spin     = "while time.process_time() < 0.15: pass"
	)
	lessCPU := func(l *Limits) { l.CPU = 300 * time.Millisecond }
	for _, test := range []struct {
		name, script string
		want         grading.Failure
		change       func(*Limits)
	}{
		{"processes", fmt.Sprintf(children, 32, "time.sleep(10)"), grading.TooManyProcesses, nil},
		{"threads", "for _ in range(32): threading.Thread(target=time.sleep, args=[10]).start()", grading.TooManyProcesses, nil},
		{"memory", "x = b'x' * (128 << 20); time.sleep(10)", grading.TooMuchMemory, nil},
		{"memory in several processes", fmt.Sprintf(children, 4, "x = b'x' * (32 << 20); time.sleep(10)") + "os.wait()", grading.TooMuchMemory, nil},
		{"memory after the first thread has ended", "def use(): time.sleep(0.2); x = b'x' * (128 << 20); time.sleep(10)\n" +
			"threading.Thread(target=use).start(); ctypes.CDLL(None).pthread_exit(0)", grading.TooMuchMemory, nil},
		{"memory in sockets", "x = [socket.socketpair() for _ in range(120)]; time.sleep(10)", grading.TooMuchMemory, nil},
		{"disk", "open('a', 'wb').write(b'x' * (8 << 20))", grading.TooMuchDisk, nil},
		{"disk in several places", "for d in '/tmp', '/dev/shm', '.', '../out': open(d + '/f%d' % len(d), 'wb').write(b'x' * (2 << 20))", grading.TooMuchDisk, nil},
		{"empty files", "for i in range(200): open(str(i), 'w')", grading.TooMuchDisk, nil},
		{"a sparse file as the result", "open('/tmp/out/a', 'w').truncate(8 << 20)", grading.TooMuchDisk, nil},
		{"output", "print('x' * (2 << 20))", grading.TooMuchOutput, nil},
		{"CPU", "while time.process_time() < 0.6: pass", grading.TooSlow, lessCPU},
		{"CPU in several processes", fmt.Sprintf(children, 4, spin) + "for _ in range(4): os.wait()", grading.TooSlow, lessCPU},
		{"CPU in children that nobody waits for", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n" +
			fmt.Sprintf(children, 6, spin) + "  try: os.wait()\n  except OSError: pass", grading.TooSlow, lessCPU},
		{"sleep", "time.sleep(10)", grading.TooSlow, func(l *Limits) { l.Idle = 100 * time.Millisecond }},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := python(test.script)
			if test.change != nil {
				test.change(&c.Limits)
			}
			if got := run(t, s, c); got.Failure != test.want || got.Problem == "" {
				t.Errorf("got %+v, want %s; it printed %.300q", got.Result, test.want, got.Output)
			}
		})
	}
}

func TestAProgramWithinItsLimitsIsLeftAlone(t *testing.T) {
	s := newSandbox(t)
	for name, script := range map[string]string{
		"reserved address space":   "x = mmap.mmap(-1, 1 << 30, flags=mmap.MAP_PRIVATE); time.sleep(0.1)",
		"memory shared by forking": "x = b'x' * (30 << 20); os.fork(); os.fork(); time.sleep(0.2)",
		"all its threads":          "e = threading.Event()\nfor _ in range(15): threading.Thread(target=e.wait).start()\ntime.sleep(0.1); e.set()",
		"all its disk":             "open('a', 'wb').write(b'x' * (4 << 20))",
		"the usual devices":        "open('/dev/stdin').read(); open('/dev/stderr', 'w'); open('/dev/null', 'w'); open('/dev/random', 'rb').read(1)",
		"a pool of workers":        "import multiprocessing\nwith multiprocessing.Pool(2) as p: p.map(abs, [1, 2])",
	} {
		if got := run(t, s, python(script)); !got.Succeeded() {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWhatIsOutsideIsRefused(t *testing.T) {
	t.Setenv("WARREN_PASS", "secret")
	s := newSandbox(t)
	// Everyone may read the key, so only the sandbox keeps it from the program.
	key := filepath.Join(t.TempDir(), "key")
	playtest.Check(t, errors.Join(os.WriteFile(key, []byte("secret"), 0o644), os.Chmod(filepath.Dir(filepath.Dir(key)), 0o755)))
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	playtest.Check(t, err)
	defer listener.Close()
	for script, want := range map[string]string{
		fmt.Sprintf("open(%q)", key):          "No such file",
		fmt.Sprintf("os.listdir(%q)", s.temp): "No such file",
		fmt.Sprintf("socket.create_connection(('127.0.0.1', %d))", listener.Addr().(*net.TCPAddr).Port): "not implemented",
		"os.environ['WARREN_PASS']":                       "KeyError",
		"os.listdir('/usr/local/etc')":                    "No such file",
		"open('/a', 'w')":                                 "Read-only",
		"open('/dev/a', 'w')":                             "Read-only",
		"open('/proc/self/oom_score_adj', 'w')":           "Read-only",
		"os.write(3, b'0\\n')":                            "Bad file descriptor",
		"import resource; resource.prlimit(1, 0, (1, 1))": "not implemented",
		"os.memfd_create('a')":                            "not implemented",
		"mmap.mmap(-1, 4096)":                             "not implemented",
		"mmap.mmap(os.open('/dev/zero', os.O_RDWR), 9)":   "No such device",
	} {
		if got := run(t, s, python(script)); got.ExitCode != 1 || !strings.Contains(got.Output, want) {
			t.Errorf("%s: got %+v, want %q", script, got, want)
		}
	}
}

func TestNothingIsKeptBetweenRuns(t *testing.T) {
	s := newSandbox(t)
	folder, err := s.NewFolder([]grading.File{{Name: "data/a", Content: []byte("given\n")}})
	playtest.Check(t, err)
	c := shell(`cat data/a kept /tmp/kept /dev/shm/also 2>/dev/null; echo x | tee data/a kept /tmp/kept /dev/shm/also >/dev/null 2>&1; cat kept`)
	c.Mounts = []Mount{{Folder: folder, At: "/given", Linked: true}}
	for range 2 {
		if got := run(t, s, c); got.Output != "given\nx\n" {
			t.Errorf("got %+v", got)
		}
	}
}

func TestOnlyRegularFilesComeOut(t *testing.T) {
	got := run(t, newSandbox(t), shell(`cd /tmp/out; mkdir d; echo a >d/a; ln -s /usr/bin/env link; ln -s /usr/bin folder; mkfifo fifo`))
	if len(got.Files) != 1 || got.Files[0].Name != "d/a" || string(got.Files[0].Content) != "a\n" {
		t.Errorf("got %+v", got)
	}
}

func TestHowACommandEnded(t *testing.T) {
	s := newSandbox(t)
	for script, want := range map[string]int{"exit 3": 3, "kill -SEGV $$": 139, "kill -KILL 0": 137, "kill -INT 1; exit 4": 4, "kill -TERM 1; exit 5": 5} {
		if got := run(t, s, shell(script)); got.ExitCode != want || got.Killed || got.Failure != "" {
			t.Errorf("%s: got %+v, want status %d", script, got, want)
		}
	}
}

// Standard output ends only when every process that holds it has gone.
func TestEveryProcessEndsWithTheCommand(t *testing.T) {
	s := newSandbox(t)
	for _, how := range []string{"input closed", "killed", "cancelled"} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		p, err := s.Start(ctx, shell(`setsid sh -c 'sleep 10; echo survived' & echo ready; cat`), io.Discard)
		playtest.Check(t, err)
		defer p.Close()
		_, err = io.ReadFull(p.Stdout, make([]byte, len("ready\n")))
		playtest.Check(t, err)
		map[string]func(){"input closed": func() { p.Stdin.Close() }, "killed": p.Kill, "cancelled": cancel}[how]()
		rest, _ := io.ReadAll(p.Stdout)
		result, err := p.Wait()
		if len(rest) > 0 || result.Killed == (how == "input closed") || errors.Is(err, context.Canceled) != (how == "cancelled") {
			t.Errorf("%s: got %q, %+v, %v", how, rest, result, err)
		}
	}
}

func TestASandboxKilledFromOutsideIsNotACrash(t *testing.T) {
	p, err := newSandbox(t).Start(t.Context(), shell("sleep 10"), io.Discard)
	playtest.Check(t, err)
	defer p.Close()
	playtest.Check(t, p.jail.bwrap.Process.Kill())
	if result, err := p.Wait(); err == nil {
		t.Errorf("got %+v and no error", result)
	}
}

// The test keeps the kernel's count in a file of its own, so that no memory really runs out.
func TestAProgramThatTheKernelKillsForMemoryIsNotACrash(t *testing.T) {
	s := newSandbox(t)
	if memoryKills(s.vmstat) == "" {
		t.Errorf("%s has no count of kills", s.vmstat)
	}
	s.vmstat = filepath.Join(t.TempDir(), "vmstat")
	for script, want := range map[string]error{"cat; kill -KILL $$": errOutOfMemory, "cat": nil} {
		playtest.Check(t, os.WriteFile(s.vmstat, []byte("pgfault 5\noom_kill 1\n"), 0o600))
		p, err := s.Start(t.Context(), shell(script), io.Discard)
		playtest.Check(t, err)
		defer p.Close()
		playtest.Check(t, errors.Join(os.WriteFile(s.vmstat, []byte("pgfault 5\noom_kill 2\n"), 0o600), p.Stdin.Close()))
		if result, err := p.Wait(); !errors.Is(err, want) {
			t.Errorf("%s: got %+v and the error %v, want %v", script, result, err, want)
		}
	}
}

// With less time on the clock than on the CPU, any machine is too busy for a program that computes.
func TestTheClockFailsAProgramThatSleepsButNotOneThatWantsACore(t *testing.T) {
	s := newSandbox(t)
	sleeper, worker := shell("sleep 60"), python("while time.process_time() < 10: pass")
	sleeper.Limits.Wall, worker.Limits.Wall = 2*time.Second, 200*time.Millisecond
	if got := run(t, s, sleeper); got.Failure != grading.TooSlow || !strings.Contains(got.Problem, "ran for more than") {
		t.Errorf("the sleeper: got %+v", got)
	}
	if got, err := s.Run(t.Context(), worker); !errors.Is(err, errOverloaded) {
		t.Errorf("the worker: got %+v and the error %v", got, err)
	}
}

func TestTheSelfTestFindsAMissingConfinement(t *testing.T) {
	s := newSandbox(t)
	system := s.system
	for want, extra := range map[string][]string{
		"hiding files":           {"--ro-bind", "/dev/null", "/etc/passwd"},
		"protecting files":       {"--tmpfs", "/dev", "--dev-bind", "/dev/null", "/dev/null", "--dev-bind", "/dev/full", "/dev/zero"},
		"hiding the environment": {"--setenv", canaryVariable, "1"},
		"too old":                {"--an-option-of-a-later-version"},
	} {
		s.system = slices.Concat(system, extra)
		if err := s.selfTest(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	newSandbox(t)
	link := filepath.Join(t.TempDir(), "link")
	playtest.Check(t, os.Symlink("/usr/share", link))
	for _, private := range []string{"/usr/share/warren/key", link + "/saved/not yet made"} {
		if _, err := New(t.Context(), private); err == nil || !strings.Contains(err.Error(), "programs can read") {
			t.Errorf("%s: got %v", private, err)
		}
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := New(t.Context()); err == nil || !strings.Contains(err.Error(), "apt install bubblewrap") {
		t.Errorf("without bubblewrap: got %v", err)
	}
}

func TestAdviceNamesTheSetting(t *testing.T) {
	for setting, value := range map[string]string{
		"user/max_user_namespaces": "0\n", "kernel/unprivileged_userns_clone": "0\n", "kernel/apparmor_restrict_unprivileged_userns": "1\n",
	} {
		got := advise("bwrap: Permission denied", fstest.MapFS{setting: {Data: []byte(value)}})
		if !strings.Contains(got, "sysctl "+strings.ReplaceAll(setting, "/", ".")) {
			t.Errorf("%s: got %q", setting, got)
		}
	}
}

// TestAsAnOrdinaryUser runs all the other tests again without root.
func TestAsAnOrdinaryUser(t *testing.T) {
	newSandbox(t)
	if !isRoot() {
		t.Skip("the tests are already running as an ordinary user")
	}
	// The test's own folder is closed to other users, but an open file can be run through /proc.
	self, err := os.Open("/proc/self/exe")
	playtest.Check(t, err)
	defer self.Close()
	tests := exec.CommandContext(t.Context(), "/proc/self/fd/3")
	tests.ExtraFiles, tests.Dir, tests.Env = []*os.File{self}, "/", []string{"PATH=" + os.Getenv("PATH"), "CI=true"}
	tests.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	if output, err := tests.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func BenchmarkRun(b *testing.B) {
	s := newSandbox(b)
	for b.Loop() {
		p, err := s.Start(b.Context(), Command{Args: []string{"true"}, Limits: testLimits}, io.Discard)
		playtest.Check(b, err)
		<-p.Done()
		p.Close()
	}
}

func BenchmarkSelfTest(b *testing.B) {
	s := newSandbox(b)
	for b.Loop() {
		playtest.Check(b, s.selfTest(b.Context()))
	}
}
