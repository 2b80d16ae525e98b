package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"
)

// A Command is something to run. It starts in an empty folder that it can write to.
type Command struct {
	Args   []string
	Env    []string // NAME=VALUE, besides PATH, HOME and LANG
	Mounts []Mount
	Limits Limits
}

// A Mount shows a command a folder, which it cannot change.
type Mount struct {
	Folder *Folder
	At     string // an absolute path
	// Linked puts a link to each thing in the folder in the command's working folder.
	Linked bool
}

// A Process is a running command, with all the processes that it starts. It must be closed.
type Process struct {
	Stdin io.WriteCloser
	// Stdout ends when the command does. What the command printed can still be read after that.
	Stdout io.Reader

	jail    *jail
	watcher *watcher
	printed atomic.Int64
	kill    context.CancelCauseFunc
	done    chan struct{}
	result  Result // set, with err, before done is closed
	err     error
	// ranOutOfMemory reports whether the kernel has killed any process for want of memory since the command started.
	ranOutOfMemory func() bool
}

var errKilled = errors.New("killed")

// Start runs a command in a fresh sandbox, and copies its standard error to stderr. The command is
// killed if it breaks a limit or ctx is cancelled. An error is the machine's fault, and not the command's.
func (s *Sandbox) Start(ctx context.Context, c Command, stderr io.Writer) (*Process, error) {
	j, err := s.launch(c)
	if err != nil {
		return nil, err
	}
	p := &Process{Stdin: j.stdin, jail: j, done: make(chan struct{})}
	killsBefore := memoryKills(s.vmstat)
	p.ranOutOfMemory = func() bool { return memoryKills(s.vmstat) != killsBefore }
	p.Stdout = countingReader{j.stdout, &p.printed}
	// If the machine runs out of memory, the kernel should kill a sandbox's process before anything else.
	if err = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", j.supervisor.Pid), []byte("1000"), 0); err == nil {
		p.watcher, err = newWatcher(j.supervisor.Pid, c.Limits, &p.printed)
	}
	if err != nil {
		j.kill()
		j.close()
		return nil, fmt.Errorf("cannot limit a sandbox: %w", err)
	}
	ctx, p.kill = context.WithCancelCause(ctx)
	go p.supervise(ctx, stderr)
	return p, nil
}

// Done is closed when all the command's processes have gone.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for the command to end. It returns an error if the context was cancelled, the sandbox
// failed or the machine was short of memory or CPU time, and then the result says nothing about the command.
func (p *Process) Wait() (Result, error) {
	<-p.done
	return p.result, p.err
}

// Kill stops the command, if it is running. Wait still reports a limit that it had broken by then.
func (p *Process) Kill() { p.kill(errKilled) }

// Close kills the command, waits for it, and frees its streams and files. Wait can still be called.
func (p *Process) Close() {
	p.Kill()
	<-p.done
	p.jail.close()
	p.watcher.close()
}

func (p *Process) supervise(ctx context.Context, stderr io.Writer) {
	defer close(p.done)
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		// Past the limit nothing is read, so the command waits for the watcher to stop it.
		_, _ = io.CopyN(stderr, countingReader{p.jail.stderr, &p.printed}, p.watcher.limits.Output+1)
	}()
	p.err = p.watch(ctx)
	p.jail.kill()
	<-copied
	p.watcher.used.Output = p.printed.Load()
	p.result.Failure, p.result.Problem = p.watcher.limits.check(p.watcher.used)
	p.result.CPU = p.watcher.used.CPU
	if p.err == nil {
		p.err = p.machineFault()
	}
}

// watch lets the command start, and returns when it has ended or must be killed.
func (p *Process) watch(ctx context.Context) error {
	if _, err := p.jail.control.WriteString("\n"); err != nil {
		return fmt.Errorf("cannot start the command in its sandbox: %w", err)
	}
	exits := make(chan int, 1)
	go func() {
		defer close(exits)
		var code int
		if _, err := fmt.Fscanln(p.jail.reports, &code); err == nil {
			exits <- code
		}
	}()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case code, reported := <-exits:
			if !reported {
				return errors.New("a sandbox ended before its command did: something else may have killed it")
			}
			p.result.ExitCode = code
			return p.watcher.sample()
		case <-ctx.Done():
			p.result.Killed = true
			if !errors.Is(context.Cause(ctx), errKilled) {
				return ctx.Err()
			}
			return p.watcher.sample()
		case <-ticker.C:
			err := p.watcher.tick()
			if failure, _ := p.watcher.limits.check(p.watcher.used); failure != "" || err != nil {
				p.result.Killed = true
				return err
			}
		}
	}
}

type countingReader struct {
	reader io.Reader
	count  *atomic.Int64
}

func (c countingReader) Read(buffer []byte) (int, error) {
	n, err := c.reader.Read(buffer)
	c.count.Add(int64(n))
	return n, err
}
