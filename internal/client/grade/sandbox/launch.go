package sandbox

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// The descriptors that bubblewrap is given, after the control socket on 3.
const (
	filterFD = "4"
	infoFD   = "5"
)

// supervisor is the sandbox's first process, whose end kills all the others. It says on the control socket
// that the sandbox is ready, and waits until the watcher is in place. It then runs the command,
// reports the exit status, and waits again, so that the watcher can take a last look at what is left.
// The first process gets only the signals that it handles, and a shell would exit on SIGINT without the trap.
const supervisor = `trap : INT; echo >&3; read -r _ <&3 || exit; (exec "$@") 3>&-; echo $? >&3; read -r _ <&3`

// A jail is a running bubblewrap, with our ends of its streams.
type jail struct {
	stdin, stdout, stderr, control *os.File

	reports    *bufio.Reader // reads control
	bwrap      *exec.Cmd
	supervisor *os.Process
	exited     chan struct{} // closed when bubblewrap has ended
}

// launch starts bubblewrap, and returns when the supervisor is waiting to run the command.
func (s *Sandbox) launch(c Command) (*jail, error) {
	var p pipes
	j := &jail{bwrap: exec.Command(s.bwrap, s.arguments(c)...), exited: make(chan struct{})}
	var control, filter, info, filterWriter, infoReader *os.File
	j.bwrap.Stdin, j.stdin = p.open(os.Pipe)
	j.stdout, j.bwrap.Stdout = p.open(os.Pipe)
	j.stderr, j.bwrap.Stderr = p.open(os.Pipe)
	j.control, control = p.open(socketPair)
	filter, filterWriter = p.open(os.Pipe)
	infoReader, info = p.open(os.Pipe)
	defer infoReader.Close()
	j.bwrap.ExtraFiles = []*os.File{control, filter, info}
	j.bwrap.Env, j.bwrap.Dir, j.bwrap.SysProcAttr = []string{canaryVariable + "=1"}, "/", processAttributes()
	err := p.err
	if err == nil {
		_, err = filterWriter.Write(s.filter) // it is smaller than the smallest pipe
	}
	if err == nil {
		err = j.start()
	}
	p.closeExcept(j.stdin, j.stdout, j.stderr, j.control, infoReader)
	if err == nil {
		err = j.awaitSupervisor(infoReader)
	}
	if err != nil {
		j.close()
		return nil, fmt.Errorf("cannot start a sandbox: %w", err)
	}
	return j, nil
}

func (j *jail) start() error {
	started := make(chan error)
	go func() {
		// --die-with-parent fires when the thread that started bubblewrap ends, so keep that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(j.exited)
		err := j.bwrap.Start()
		started <- err
		if err == nil {
			_ = j.bwrap.Wait() // the supervisor reports the status that matters
		}
	}()
	return <-started
}

func (j *jail) awaitSupervisor(infoReader io.Reader) error {
	var info struct {
		PID int `json:"child-pid"`
	}
	j.reports = bufio.NewReader(j.control)
	_, err := j.reports.ReadString('\n')
	if err == nil {
		err = json.NewDecoder(infoReader).Decode(&info)
	}
	if err == nil {
		j.supervisor, err = os.FindProcess(info.PID)
	}
	if err != nil {
		j.control.Close() // a supervisor that is waiting then exits
		<-j.exited
		if said, _ := io.ReadAll(j.stderr); len(said) > 0 {
			return errors.New(strings.TrimSpace(string(said)))
		}
	}
	return err
}

// kill ends every process in the sandbox, and returns when they have gone.
func (j *jail) kill() {
	_ = j.supervisor.Kill() // it may have ended already
	<-j.exited
	_ = j.supervisor.Release()
}

func (j *jail) close() {
	for _, file := range []*os.File{j.stdin, j.stdout, j.stderr, j.control} {
		file.Close()
	}
}

// pipes opens several pairs of files, and keeps the errors for one check.
type pipes struct {
	files []*os.File
	err   error
}

func (p *pipes) open(pair func() (*os.File, *os.File, error)) (a, b *os.File) {
	a, b, err := pair()
	if err == nil && isRoot() {
		err = a.Chown(sandboxUser, sandboxUser) // so that the command can open /dev/stdin and the like
	}
	p.files, p.err = append(p.files, a, b), errors.Join(p.err, err)
	return a, b
}

func (p *pipes) closeExcept(kept ...*os.File) {
	for _, file := range p.files {
		if !slices.Contains(kept, file) {
			file.Close()
		}
	}
}
