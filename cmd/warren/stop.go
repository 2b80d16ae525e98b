package main

import (
	"context"
	"os"
	"time"

	"warren/internal/text/safe"
)

const goodbye = safe.Error("The server is stopping. If you have a name and were playing alone, your game is saved: " +
	"connect again soon, log in and type resume.")

// awaitStop returns when it is time to end the sessions: after a signal and the
// drain, after a second signal, or when ctx ends.
func (sv *server) awaitStop(ctx context.Context, signals <-chan os.Signal, drain time.Duration) {
	select {
	case <-signals:
	case <-ctx.Done():
	}
	sv.stopping.Store(true)
	sv.log.Info("stopping", "drain", drain.String())
	select {
	case <-time.After(drain):
	case <-signals:
	case <-ctx.Done():
	}
}
