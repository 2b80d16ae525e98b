package load

import (
	"errors"
	"syscall"
)

// Causes of failure that are blamed on the server.
const (
	causeRefused      = "refused"
	causeDisconnected = "disconnected"
	causeNoAnswer     = "no answer"
	causeWrong        = "wrong answer"
	causeNoRoom       = "no room"
)

// Resources that the load tester's machine can run out of. The server is not blamed for these.
const (
	outOfDescriptors = "file descriptors"
	outOfPorts       = "ports"
	outOfCPU         = "CPU"
)

// A failure is an error that ends one client's part in a run. Its cause is one of the constants above.
type failure struct{ cause, detail string }

func (f failure) Error() string { return f.cause + ": " + f.detail }

func causeOf(err error) string {
	f, _ := errors.AsType[failure](err)
	return f.cause
}

func detailOf(err error) string {
	f, _ := errors.AsType[failure](err)
	return f.detail
}

// shortageIn returns the resource that err says this machine ran out of, or "".
func shortageIn(err error) string {
	switch {
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return outOfDescriptors
	case errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, syscall.EADDRINUSE):
		return outOfPorts
	}
	return ""
}
