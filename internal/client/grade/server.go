package grade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/crypto/ssh"

	"warren/internal/client/bot"
	"warren/internal/play/grading"
)

// A server is the grader's link to a Warren server. It runs one command at a time, and connects when it has to.
type server struct {
	login bot.Login

	mu         sync.Mutex  // guards connection, and is held during a command
	connection *bot.Server // nil if there is none
}

func (s *server) work(ctx context.Context, class, task string) (grading.Work, error) {
	return ask[grading.Work](ctx, s, "grading work "+class+" "+task, nil)
}

func (s *server) program(ctx context.Context, id string) (grading.Program, error) {
	return ask[grading.Program](ctx, s, "grading program "+id, nil)
}

func (s *server) report(ctx context.Context, id string, report grading.Report) (grading.Receipt, error) {
	input, err := json.Marshal(report)
	if err != nil {
		return grading.Receipt{}, err
	}
	return ask[grading.Receipt](ctx, s, "grading report "+id, input)
}

func ask[Answer grading.Work | grading.Program | grading.Receipt](ctx context.Context, s *server, command string, input []byte) (answer Answer, err error) {
	output, err := s.call(ctx, command, input)
	if err == nil && json.Unmarshal(output, &answer) != nil {
		err = fmt.Errorf("the server said %.200q, which this grader does not understand", output)
	}
	return answer, err
}

// call runs a command. If the connection turns out to have been lost, it tries once more
// on a new one. Every one of a grader's commands is safe to repeat.
func (s *server) call(ctx context.Context, command string, input []byte) (output []byte, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for range 2 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if s.connection == nil {
			if s.connection, err = s.dial(ctx); err != nil {
				return nil, err
			}
		}
		stopWatching := context.AfterFunc(ctx, s.connection.Close)
		output, err = s.connection.Call(command, input)
		stopWatching()
		if _, refused := errors.AsType[bot.Refusal](err); err == nil || refused {
			break
		}
		s.connection.Close()
		s.connection = nil
	}
	return output, err
}

// dial connects. Only the connecting stops when ctx is done, since the connection serves other hand-ins too.
func (s *server) dial(ctx context.Context) (*bot.Server, error) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	connection, err := s.login.Dial(lasting)
	if err != nil && strings.Contains(err.Error(), "unable to authenticate") { // the SSH library has no type for this
		err = fmt.Errorf("the key %s is not a teacher's on %s: add it there with warren teacher add",
			ssh.FingerprintSHA256(s.login.Key.PublicKey()), s.login.Address)
	}
	return connection, err
}
