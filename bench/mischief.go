package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	mischievousClients = 10
	// roundInterval is the shortest time between the starts of one client's rounds. With the
	// time limit, it bounds the number of steps.
	roundInterval = 5 * time.Second
	// mixedKinds is the value of --mischief that spreads the clients over all the kinds.
	mixedKinds = "mixed"
)

// A mischiefPlan tells the process of mischievous clients what to do.
type mischiefPlan struct {
	School *school
	Ports  ports
	Room   string // the code of an open room
	Kind   string // a kind's name, or mixedKinds
	Shrink int
	Length time.Duration // of the lesson, if nothing delays the class
}

// A stepCount is what the clients of one kind did. Steps that were still waiting for an answer
// when the clients stopped are Unanswered. Any other step that did not succeed is Refused.
type stepCount struct {
	Kind                                    string
	Clients, Completed, Refused, Unanswered int
	FirstRefusal                            string
}

// startMischief starts the mischievous clients in a process of their own, and returns when
// they are running. The process shares the clients' cores under Linux's idle scheduling policy,
// so it gives way as soon as the class has something to do.
func startMischief(plan mischiefPlan) (stop func() ([]stepCount, error), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command("chrt", "--idle", "0", self, "misbehave")
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	command.Stderr = os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	replies := json.NewDecoder(output)
	var counts []stepCount
	if err := errors.Join(json.NewEncoder(input).Encode(plan), replies.Decode(&counts)); err != nil {
		return nil, fmt.Errorf("the mischievous clients did not start: %w", errors.Join(err, input.Close(), command.Wait()))
	}
	return func() ([]stepCount, error) {
		err := errors.Join(input.Close(), replies.Decode(&counts), command.Wait())
		return counts, err
	}, nil
}

// misbehaveCommand is the process that startMischief starts. It reads a plan from standard
// input, and runs the clients until that input ends or time is up. It prints their step counts
// as JSON twice: when they start, and when they have stopped.
type misbehaveCommand struct{}

func (*misbehaveCommand) Run() error {
	// Only bench may write the plan, so that its ports are always those of a server that bench started.
	if !parentIsThisProgram() {
		return errors.New("only the mischief measure can start these clients")
	}
	var plan mischiefPlan
	if err := json.NewDecoder(os.Stdin).Decode(&plan); err != nil {
		return err
	}
	key, err := readKey(plan.School.StudentKey)
	if err != nil {
		return err
	}
	// The time limit allows for a class that the mischief slows down.
	ctx, stop := context.WithTimeout(context.Background(), 2*plan.Length+visitInterval)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error also means that the input has ended
		stop()
	}()

	chosen := slices.DeleteFunc(kinds(), func(k kind) bool { return plan.Kind != mixedKinds && k.name != plan.Kind })
	counts := make([]stepCount, len(chosen))
	replies := json.NewEncoder(os.Stdout)
	if err := replies.Encode(counts); err != nil {
		return err
	}
	var (
		countsMu sync.Mutex
		group    sync.WaitGroup
	)
	for number := range mischievousClients {
		k, count := chosen[number%len(chosen)], &counts[number%len(chosen)]
		count.Kind = k.name
		count.Clients++
		m := &mischiefMaker{mischiefPlan: plan, key: key, number: number, countMu: &countsMu, count: count}
		group.Go(func() { m.repeatRounds(ctx, k) })
	}
	group.Wait()
	return replies.Encode(counts)
}

func parentIsThisProgram() bool {
	self, selfErr := os.Stat("/proc/self/exe")
	parent, parentErr := os.Stat(fmt.Sprintf("/proc/%d/exe", os.Getppid()))
	return selfErr == nil && parentErr == nil && os.SameFile(self, parent)
}

// A mischiefMaker is one mischievous client.
type mischiefMaker struct {
	mischiefPlan
	key    ssh.Signer // the school's student key
	number int        // from 0
	serial int        // the last value that nextSerial used

	countMu *sync.Mutex // guards count, which the clients of one kind share
	count   *stepCount
}

// repeatRounds runs rounds of one kind until ctx is done. The clients begin at different times,
// so that their short rounds do not all fall in the same part of the lesson.
func (m *mischiefMaker) repeatRounds(ctx context.Context, k kind) {
	spread := min(roundInterval, m.Length/2)
	due := time.Now().Add(spread * time.Duration(m.number) / mischievousClients)
	for sleepUntil(ctx, due) {
		due = time.Now().Add(roundInterval)
		round, hangUp := context.WithCancel(ctx)
		if err := k.round(m, round, divideUp(k.steps, m.Shrink)); err != nil {
			m.record(ctx, err)
		}
		hangUp()
	}
}

// repeat runs a step a number of times, each as soon as the last has succeeded or been refused.
// Connections that a step opens with its context are closed when it returns.
func (m *mischiefMaker) repeat(ctx context.Context, times int, step func(context.Context) error) {
	for i := 0; i < times && ctx.Err() == nil; i++ {
		stepCtx, hangUp := context.WithCancel(ctx)
		m.record(ctx, step(stepCtx))
		hangUp()
	}
}

func (m *mischiefMaker) record(ctx context.Context, err error) {
	m.countMu.Lock()
	defer m.countMu.Unlock()
	switch {
	case err == nil:
		m.count.Completed++
	case ctx.Err() != nil:
		m.count.Unanswered++
	default:
		m.count.Refused++
		m.count.FirstRefusal = cmp.Or(m.count.FirstRefusal, err.Error())
	}
}

// nextSerial returns a number that no client has had before. It is not safe for concurrent use.
func (m *mischiefMaker) nextSerial() int {
	m.serial++
	return m.serial*mischievousClients + m.number
}
