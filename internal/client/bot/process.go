package bot

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"warren/internal/play/grading"
)

// A Launcher starts a student's program for one game.
type Launcher func(context.Context) (Process, error)

// A Process is a running program, together with any processes that it starts. Read reads its
// standard output, Write writes to its standard input, and Close closes only that input.
type Process interface {
	io.ReadWriteCloser
	// Done is closed when the program has exited.
	Done() <-chan struct{}
	// Stop kills the program if need be, waits for it, and says how it ended. It may be called more
	// than once. An error is this machine's fault, and not the program's.
	Stop() (Exit, error)
}

// An Exit says how a program ended.
type Exit struct {
	// Crash describes an exit that was not a success, as in "exit status 1".
	Crash string
	// Limit is the kind of limit that the program broke, if any, and Problem says so in words.
	Limit   grading.Failure
	Problem string
}

// Command returns a launcher that runs a command on this machine, with no confinement.
func Command(args []string, stderr io.Writer) Launcher {
	return func(context.Context) (Process, error) {
		// Use our own pipe, because StdoutPipe discards unread output when the program exits.
		output, stdout, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer stdout.Close()
		command := exec.Command(args[0], args[1:]...)
		command.Stdout, command.Stderr, command.WaitDelay = stdout, stderr, exitGrace
		input, err := command.StdinPipe()
		var kill func()
		if err == nil {
			kill, err = startProcessGroup(command)
		}
		if err != nil {
			output.Close()
			return nil, fmt.Errorf("cannot start the program: %w (write it as you would run it, such as python3 bot.py or ./bot)", err)
		}
		p := &ownProcess{WriteCloser: input, output: output, command: command, kill: sync.OnceFunc(kill), exited: make(chan struct{})}
		go func() {
			_ = command.Wait() // ProcessState has the outcome
			close(p.exited)
		}()
		return p, nil
	}
}

// An ownProcess is a [Process] that runs with all the rights of its user.
type ownProcess struct {
	io.WriteCloser
	output  *os.File
	command *exec.Cmd
	kill    func()
	exited  chan struct{}
}

func (p *ownProcess) Read(buffer []byte) (int, error) { return p.output.Read(buffer) }

func (p *ownProcess) Done() <-chan struct{} { return p.exited }

func (p *ownProcess) Stop() (Exit, error) {
	p.kill()
	_ = p.command.Process.Kill() // in case it has left its process group
	<-p.exited
	p.output.Close()
	if state := p.command.ProcessState; !state.Success() {
		return Exit{Crash: state.String()}, nil
	}
	return Exit{}, nil
}
