package load

import (
	"errors"
	"syscall"
)

// What the server can do wrong.
const (
	causeRefused      = "refused"
	causeDisconnected = "disconnected"
	causeNoAnswer     = "no answer"
	causeWrong        = "wrong answer"
	causeNoRoom       = "no room"
)

// What this machine can run out of, which is no fault of the server's.
const (
	outOfDescriptors = "file descriptors"
	outOfPorts       = "ports"
	outOfCPU         = "CPU"
)

// A failure ends one client's part in a run.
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

func shortageIn(err error) string {
	switch {
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return outOfDescriptors
	case errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, syscall.EADDRINUSE):
		return outOfPorts
	}
	return ""
}
