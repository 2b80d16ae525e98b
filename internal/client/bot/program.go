package bot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"warren/internal/text/styled"
)

const (
	maxAnswer = 128 // bytes, including the newline
	// exitGrace is how long a program is given to exit after its input is closed.
	exitGrace = time.Second
)

// A program is a student's running program, together with any processes that it starts.
type program struct {
	command *exec.Cmd
	kill    func()
	exited  chan struct{}
	input   io.WriteCloser
	output  *os.File
	answers *bufio.Reader
	timeout time.Duration

	// writing is set while a frame waits for the program to read it.
	writing atomic.Bool
	waited  time.Duration // total time spent waiting for answers
}

// A reply is one line of the program's output. If err is set, text is an incomplete line.
type reply struct {
	text string
	err  error
}

func startProgram(args []string, stderr io.Writer, timeout time.Duration) (*program, error) {
	// Use our own pipe, because StdoutPipe discards unread output when the program exits.
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	p := &program{
		command: exec.Command(args[0], args[1:]...), exited: make(chan struct{}),
		output: output, answers: bufio.NewReaderSize(output, maxAnswer), timeout: timeout,
	}
	p.command.Stdout, p.command.Stderr, p.command.WaitDelay = stdout, stderr, exitGrace
	p.input, err = p.command.StdinPipe()
	if err == nil {
		p.kill, err = startProcessGroup(p.command)
	}
	if err != nil {
		output.Close()
		return nil, fmt.Errorf("cannot start the program: %w (write it as you would run it, such as python3 bot.py or ./bot)", err)
	}
	go func() {
		_ = p.command.Wait() // ProcessState has the outcome
		close(p.exited)
	}()
	return p, nil
}

// ask sends the program a frame and returns its answer.
func (p *program) ask(ctx context.Context, frame string) (string, error) {
	defer func(start time.Time) { p.waited += time.Since(start) }(time.Now())
	replies := make(chan reply, 1)
	go func() {
		p.writing.Store(true)
		_, _ = io.WriteString(p.input, frame) // a program that has exited may still have printed an answer
		p.writing.Store(false)
		text, err := p.answers.ReadSlice('\n')
		replies <- reply{string(text), err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(p.timeout):
		return "", p.explainTimeout(replies)
	case r := <-replies:
		answer := strings.TrimSpace(strings.TrimPrefix(r.text, "\uFEFF"))
		switch {
		case r.err != nil && !errors.Is(r.err, bufio.ErrBufferFull):
			return "", p.explainClosedOutput(answer)
		case r.err != nil || answer == "" || answer != styled.Clean(answer):
			return "", notAMove(answer)
		}
		return answer, nil
	}
}

// explainTimeout returns an error that says why the program did not answer in time. To find
// out, it closes the program's input: a program that was only waiting for input then exits,
// which flushes any answer left in its buffer.
func (p *program) explainTimeout(replies <-chan reply) error {
	timedOut := fmt.Sprintf("no move in %v (--timeout)", p.timeout)
	if p.writing.Load() {
		return fmt.Errorf("%s: the program is not reading its input; read one line before each move", timedOut)
	}
	p.input.Close()
	select {
	case <-time.After(exitGrace):
		return fmt.Errorf("%s: the program is slow or stuck in a loop, or did not flush its output", timedOut)
	case r := <-replies:
		switch {
		case r.text == "":
			return fmt.Errorf("%s: the program waited for more input; print and flush one move for each line read", timedOut)
		case r.err != nil:
			return fmt.Errorf("%s: the program printed %.60q with no newline after it", timedOut, r.text)
		}
		return fmt.Errorf("%s: %.60q came only once its input ended, so the program probably forgot to flush "+
			"(flush=True in Python, std::endl in C++)", timedOut, strings.TrimSpace(r.text))
	}
}

// explainClosedOutput returns an error that says why the program's output ended before the
// game did. unfinished is any text that it printed after its last newline.
func (p *program) explainClosedOutput(unfinished string) error {
	switch {
	case !p.exitsSoon():
		return errors.New("the program closed its standard output before the game was over")
	case !p.command.ProcessState.Success():
		return fmt.Errorf("the program crashed (%v): see its standard error", p.command.ProcessState)
	case unfinished != "":
		return fmt.Errorf("the program printed %.60q with no newline after it, and ended", unfinished)
	}
	return errors.New("the program ended before the game did: keep reading and moving while \"status\" is \"playing\"")
}

// finish sends the program the last frame, and waits briefly for it to exit by itself.
func (p *program) finish(frame string) {
	go func() {
		_, _ = io.WriteString(p.input, frame) // the program may have exited already
		p.input.Close()
	}()
	p.exitsSoon()
}

// exitsSoon waits up to exitGrace, and reports whether the program has exited.
func (p *program) exitsSoon() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(exitGrace):
		return false
	}
}

// stop kills the program and its child processes, and waits for the program to exit.
func (p *program) stop() {
	p.kill()
	_ = p.command.Process.Kill() // in case it has left its process group
	<-p.exited
	p.output.Close()
}
