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
	maxAnswer = 128 // bytes, with the line's end
	// grace is how long a program has to end once its input has.
	grace = time.Second
)

// A program is a running bot, with any processes that it starts.
type program struct {
	command *exec.Cmd
	kill    func()
	exited  chan struct{}
	input   io.WriteCloser
	output  *os.File
	answers *bufio.Reader
	timeout time.Duration

	// writing is set while a frame waits for the program to read it.
	writing  atomic.Bool
	thinking time.Duration
}

// A reply is a line of the program's output, or with an error, the start of one.
type reply struct {
	text string
	err  error
}

func startProgram(words []string, stderr io.Writer, timeout time.Duration) (*program, error) {
	// StdoutPipe would lose what is unread when the program exits.
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdout.Close()
	p := &program{
		command: exec.Command(words[0], words[1:]...), exited: make(chan struct{}),
		output: output, answers: bufio.NewReaderSize(output, maxAnswer), timeout: timeout,
	}
	p.command.Stdout, p.command.Stderr, p.command.WaitDelay = stdout, stderr, grace
	if p.input, err = p.command.StdinPipe(); err == nil {
		p.kill, err = startFamily(p.command)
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

// ask gives the program a frame and returns its answer.
func (p *program) ask(ctx context.Context, frame string) (string, error) {
	defer func(start time.Time) { p.thinking += time.Since(start) }(time.Now())
	replies := make(chan reply, 1)
	go func() {
		p.writing.Store(true)
		_, _ = io.WriteString(p.input, frame) // a program that has gone may have left an answer
		p.writing.Store(false)
		text, err := p.answers.ReadSlice('\n')
		replies <- reply{string(text), err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(p.timeout):
		return "", p.explainSilence(replies)
	case r := <-replies:
		answer := strings.TrimSpace(strings.TrimPrefix(r.text, "\uFEFF"))
		switch {
		case r.err != nil && !errors.Is(r.err, bufio.ErrBufferFull):
			return "", p.explainEnd(answer)
		case r.err != nil || answer == "" || answer != styled.Clean(answer):
			return "", notAMove(answer)
		}
		return answer, nil
	}
}

// explainSilence ends the program's input. One that was only waiting then
// exits, which flushes any answer that it had kept back.
func (p *program) explainSilence(replies <-chan reply) error {
	silence := fmt.Sprintf("no move in %v (--timeout)", p.timeout)
	if p.writing.Load() {
		return fmt.Errorf("%s: the program is not reading its input; read one line before each move", silence)
	}
	p.input.Close()
	select {
	case <-time.After(grace):
		return fmt.Errorf("%s: the program is slow or stuck in a loop, or did not flush its output", silence)
	case r := <-replies:
		switch {
		case r.text == "":
			return fmt.Errorf("%s: the program waited for more input; print and flush one move for each line read", silence)
		case r.err != nil:
			return fmt.Errorf("%s: the program printed %.60q with no newline after it", silence, r.text)
		}
		return fmt.Errorf("%s: %.60q came only once its input ended, so the program probably forgot to flush "+
			"(flush=True in Python, std::endl in C++)", silence, strings.TrimSpace(r.text))
	}
}

func (p *program) explainEnd(unfinished string) error {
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

// finish gives the program the last frame, and a moment to end by itself.
func (p *program) finish(frame string) {
	go func() {
		_, _ = io.WriteString(p.input, frame) // it need not stay for this
		p.input.Close()
	}()
	p.exitsSoon()
}

func (p *program) exitsSoon() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		return false
	}
}

func (p *program) stop() {
	p.kill()
	_ = p.command.Process.Kill() // in case it has left its family
	<-p.exited
	p.output.Close()
}
