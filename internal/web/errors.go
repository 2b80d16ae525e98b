package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"warren/internal/fair"
	"warren/internal/text/safe"
)

// Error answers a request that has failed. A [safe.Error] is shown, with the given
// status. Any other error is logged, and the browser gets a general sentence.
func Error(w http.ResponseWriter, log *slog.Logger, err error, status int) {
	if errors.Is(err, context.Canceled) { // the browser has gone, or the server is stopping
		err = fair.ErrBusy
	}
	if errors.Is(err, fair.ErrBusy) {
		w.Header().Set("Retry-After", "5")
		status = http.StatusServiceUnavailable
	}
	if message, ok := safe.As(err); ok {
		http.Error(w, message.Error(), status)
		return
	}
	log.Error("a web request failed", "cause", err)
	http.Error(w, "The server cannot reach its records just now.", http.StatusServiceUnavailable)
}
