package bot

import (
	"errors"
	"fmt"

	"warren/internal/play/grading"
)

// A failure is an error that is the program's own fault.
type failure struct {
	kind grading.Failure
	error
}

func fail(kind grading.Failure, format string, args ...any) error {
	return failure{kind, fmt.Errorf(format, args...)}
}

// kindOf returns the kind of a failure, or "" for an error that is not the program's fault.
func kindOf(err error) grading.Failure {
	found, _ := errors.AsType[failure](err)
	return found.kind
}

// explain returns why a game failed, given the error that ended play, if any. A broken limit comes
// first, since it causes the crash or the silence that play saw. It also undoes a finished game,
// unless it is a limit that a program breaks merely by running on after the last frame.
func (e Exit) explain(played error) error {
	ranOn := played == nil && (e.Limit == grading.TooSlow || e.Limit == grading.TooMuchOutput)
	if e.Limit == "" || ranOn {
		return played
	}
	return fail(e.Limit, "the program was stopped, because %s", e.Problem)
}
