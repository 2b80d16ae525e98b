package bot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"warren/internal/play/grading"
	"warren/internal/text/styled"
)

const (
	maxAnswer = 128 // bytes, including the newline
	// exitGrace is how long a program is given to exit after its input is closed.
	exitGrace = time.Second
)

// A program asks a student's running program for its moves.
type program struct {
	process Process
	answers *bufio.Reader
	timeout time.Duration

	// writing is set while a frame waits for the program to read it.
	writing atomic.Bool
	waited  time.Duration // total time spent waiting for answers
	asked   int           // the number of answers asked for
}

// A reply is one line of the program's output. If err is set, text is an incomplete line.
type reply struct {
	text string
	err  error
}

func startProgram(ctx context.Context, launch Launcher, timeout time.Duration) (*program, error) {
	process, err := launch(ctx)
	if err != nil {
		return nil, err
	}
	return &program{process: process, answers: bufio.NewReaderSize(process, maxAnswer), timeout: timeout}, nil
}

// ask sends the program a frame and returns its answer.
func (p *program) ask(ctx context.Context, frame string) (string, error) {
	defer func(start time.Time) { p.waited += time.Since(start) }(time.Now())
	p.asked++
	replies := make(chan reply, 1)
	go func() {
		p.writing.Store(true)
		_, _ = io.WriteString(p.process, frame) // a program that has exited may still have printed an answer
		p.writing.Store(false)
		text, err := p.answers.ReadSlice('\n')
		replies <- reply{string(text), err}
	}()
	var timedOut <-chan time.Time
	if p.timeout > 0 {
		timedOut = time.After(p.timeout)
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-timedOut:
		return "", failure{grading.TooSlow, p.explainTimeout(replies)}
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
	p.process.Close()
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
	if !p.exitsSoon() {
		return fail(grading.EndedEarly, "the program closed its standard output before the game was over")
	}
	exit, err := p.process.Stop()
	switch {
	case err != nil:
		return err
	case exit.Crash != "":
		return fail(grading.Crashed, "the program crashed (%s): see its standard error", exit.Crash)
	case unfinished != "":
		return fail(grading.EndedEarly, "the program printed %.60q with no newline after it, and ended", unfinished)
	}
	return fail(grading.EndedEarly, "the program ended before the game did: keep reading and moving while \"status\" is \"playing\"")
}

// finish sends the program the last frame, and waits briefly for it to exit by itself.
func (p *program) finish(frame string) {
	go func() {
		_, _ = io.WriteString(p.process, frame) // the program may have exited already
		p.process.Close()
	}()
	p.exitsSoon()
}

// exitsSoon waits up to exitGrace, and reports whether the program has exited.
func (p *program) exitsSoon() bool {
	select {
	case <-p.process.Done():
		return true
	case <-time.After(exitGrace):
		return false
	}
}
